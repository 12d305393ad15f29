package dev.gainsay.internal.derive;

import java.lang.reflect.Member;
import java.lang.reflect.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Deriver} may use beyond the JDK's value types. A property and {@code diff} each have their own. */
public interface Catalog {
    /**
     * The constructors, methods and static fields that yield a type, the preferred first. An instance method's receiver
     * is derived like an argument.
     */
    List<Member> makers(Class<?> type);

    /** A plan that takes the place of the derived one, or null. */
    default @Nullable Plan<?> special(Shape shape, Deriver deriver) {
        return null;
    }

    /** What stands for a plan that was just derived, also where it is not {@linkplain #adapt adapted}. */
    default Plan<?> refine(Shape shape, Plan<?> plan) {
        return plan;
    }

    /** The shapes that a plan asks for only once values are read, and that are no inputs of its makers. */
    default List<Shape> laterInputs(Shape shape) {
        return List.of();
    }

    /** The plan to use wherever a shape is asked for, given the derived one. */
    default Plan<?> adapt(Shape shape, Plan<?> plan, Deriver deriver) {
        return plan;
    }

    /** Ways to build a shape that are more than one member. The type cannot be built unless all of them can. */
    default List<Recipe> recipes(Shape shape) {
        return List.of();
    }

    /** The shape of a maker's parameter, given that of its type. */
    default Shape narrow(Parameter parameter, Shape shape) {
        return shape;
    }

    /** Whether {@link #adapt} adds null to the values of a shape, which may then be what ends its recursion. */
    default boolean admitsNull(Shape shape) {
        return false;
    }

    /** Whether a type has no values but those from its makers and recipes, so that to try them all proves something. */
    default boolean buildsEveryValue(Class<?> type) {
        return true;
    }

    /** How many elements a container has. */
    default SizeRange extent(Shape shape) {
        return SizeRange.ANY;
    }

    /** How many makers deep the simplest value of a type may be. */
    default int maxHeight() {
        return 6;
    }

    /** How likely a maker is to be picked, beside the others of its type. */
    default double weight(Shape shape, Member maker) {
        return 1;
    }
}
