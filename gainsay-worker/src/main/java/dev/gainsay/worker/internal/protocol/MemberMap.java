package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of the classes and methods that the new side lacks under their old names.
 *
 * @param classes the new binary name of each class, by its old one
 * @param methods by old name. A successor's own name still spells classes as the old side does
 */
public record MemberMap(Map<String, String> classes, Map<MethodName, Successor> methods) implements Serializable {
    public static final MemberMap NONE = new MemberMap(Map.of(), Map.of());

    /** How a successor stands in for what it replaced. */
    public enum Relation {
        /** It differs only in its name. */
        RENAMED,
        /** A call of it can be made from the old call's receiver and arguments. */
        BRIDGED,
        /** It is a collaborator's method that moved to another interface, whose stubs answer it alike. */
        ANSWERED,
        /** No call of it is known to mean the same. */
        UNFIT
    }

    /**
     * What replaced a method or a class.
     *
     * @param receiver where it is bridged, what it is called on; null for a static method or a constructor
     * @param arguments where it is bridged, what it is passed
     * @param obstacle where it is unfit, why
     */
    public record Successor(
            Relation relation, MethodName name, @Nullable Operand receiver, List<Operand> arguments, String obstacle)
            implements Serializable {
        public static Successor of(Relation relation, MethodName name) {
            return new Successor(relation, name, null, List.of(), "");
        }

        public static Successor unfit(MethodName name, String obstacle) {
            return new Successor(Relation.UNFIT, name, null, List.of(), obstacle);
        }
    }

    /** A value in the new call. */
    public sealed interface Operand extends Serializable {}

    /** An argument of the old call, or its receiver. */
    public record Passed(int index) implements Operand {
        public static final int RECEIVER = -1;
    }

    /** A new object of a class with this binary name, from the constructor with this descriptor. */
    public record Constructed(String type, String descriptor, List<Operand> arguments) implements Operand {}

    public boolean isEmpty() {
        return classes.isEmpty() && methods.isEmpty();
    }

    /** The new name of a class, or of an array of them. */
    public String now(String type) {
        return type.endsWith("[]")
                ? now(type.substring(0, type.length() - 2)) + "[]"
                : classes.getOrDefault(type, type);
    }

    /** The name that a member has on the new side, which for most is the one given. */
    public MethodName now(MethodName old) {
        Successor successor = methods.get(old);
        return withNewClasses(successor == null ? old : successor.name());
    }

    /** A name with its classes as the new side spells them. */
    public MethodName withNewClasses(MethodName name) {
        if (name.kind() == MethodName.Kind.CLASS) {
            return MethodName.ofClass(now(name.type()));
        }
        return new MethodName(
                now(name.type()),
                name.name(),
                name.parameters().stream().map(this::now).toList(),
                name.kind());
    }

    public boolean isReplaced(MethodName old) {
        return !now(old).equals(old);
    }
}
