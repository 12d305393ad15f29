package dev.gainsay.diff.internal.pairing;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.diff.internal.pairing.ClassNodes.Slot;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.EntryPoints;
import dev.gainsay.worker.internal.protocol.MemberMap.Constructed;
import dev.gainsay.worker.internal.protocol.MemberMap.Operand;
import dev.gainsay.worker.internal.protocol.MemberMap.Passed;
import dev.gainsay.worker.internal.protocol.MemberMap.Relation;
import dev.gainsay.worker.internal.protocol.MemberMap.Successor;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Works out the call of a new method that means what a call of the old one did. Each value goes to the parameter of its
 * name, or to the only one of its type, or into an object whose constructor takes it so. Nothing is made up.
 */
final class CallAdapter implements Opcodes {
    private static final Set<String> WIDENINGS = Set.of("BS", "BI", "BJ", "SI", "SJ", "IJ", "FD");

    private final MethodInfo was;
    private final MethodInfo is;
    private final Codebase next;
    private final ClassNodes newNodes;
    private final List<Slot> oldParameters;
    private final List<Slot> newParameters;

    /** What the old call has, and the new one has no place for yet, by {@link Passed#index}. */
    private final Map<Integer, Slot> left = new LinkedHashMap<>();

    CallAdapter(ClassNodes oldNodes, MethodInfo was, Codebase next, ClassNodes newNodes, MethodInfo is) {
        this.was = was;
        this.is = is;
        this.next = next;
        this.newNodes = newNodes;
        oldParameters = ClassNodes.parameters(oldNodes.method(was));
        newParameters = ClassNodes.parameters(newNodes.method(is));
        if (hasReceiver(was)) {
            left.put(Passed.RECEIVER, ClassNodes.receiver(was.owner(), oldNodes.method(was)));
        }
        IntStream.range(0, oldParameters.size()).forEach(i -> left.put(i, oldParameters.get(i)));
    }

    private static boolean hasReceiver(MethodInfo method) {
        return !method.is(ACC_STATIC) && !method.name().equals(MethodName.CONSTRUCTOR);
    }

    /** Whether the two differ only in their names, and no parameter has taken another's. */
    boolean isPlainRename() {
        return was.owner().equals(is.owner()) && was.is(ACC_STATIC) == is.is(ACC_STATIC) && keepsPlaces();
    }

    private boolean keepsPlaces() {
        List<String> names = oldParameters.stream().map(Slot::name).toList();
        return was.descriptor().equals(is.descriptor())
                && IntStream.range(0, names.size()).allMatch(i -> {
                    String name = newParameters.get(i).name();
                    return name.isEmpty() || name.equals(names.get(i)) || !names.contains(name);
                });
    }

    /** Bridged, or unfit. Call it once. */
    Successor successor() {
        MethodName name = EntryPoints.name(is.owner(), is.signature());
        Type result = Type.getReturnType(was.descriptor());
        if (!result.equals(Type.VOID_TYPE) && !fits(Type.getReturnType(is.descriptor()), result)) {
            return Successor.unfit(name, "it returns another type");
        } else if (!is.is(ACC_PUBLIC) || !next.isVisible(is.owner(), true)) {
            if (!ClassNameUses.folder(was.owner()).equals(ClassNameUses.folder(is.owner()))) {
                return Successor.unfit(name, "its old callers cannot reach that");
            }
        }
        List<Slot> wanted = new ArrayList<>(newParameters);
        if (hasReceiver(is)) {
            wanted.add(new Slot(Type.getObjectType(is.owner()), "", true));
        }
        @Nullable Operand[] operands = place(wanted);
        for (int i = 0; i < operands.length; i++) {
            if (operands[i] == null) {
                operands[i] = construct(wanted.get(i).type(), i == newParameters.size());
            }
            if (operands[i] == null) {
                String type = wanted.get(i).type().getClassName().replaceFirst(".*[.$]", "");
                return Successor.unfit(
                        name, "no value of the old call is known to be its " + type + spaced(wanted.get(i)));
            }
        }
        Slot dropped = left.values().stream().filter(Slot::used).findFirst().orElse(null);
        if (dropped != null) {
            String type = dropped.type().getClassName().replaceFirst(".*[.$]", "");
            return Successor.unfit(name, "it has no place for the old call's " + type + spaced(dropped));
        }
        List<Operand> all = List.of(operands);
        Operand receiver = hasReceiver(is) ? all.get(all.size() - 1) : null;
        return new Successor(Relation.BRIDGED, name, receiver, List.copyOf(all.subList(0, newParameters.size())), "");
    }

    private static String spaced(Slot slot) {
        return slot.name().isEmpty() ? "" : " " + slot.name();
    }

    private @Nullable Operand[] place(List<Slot> wanted) {
        @Nullable Operand[] operands = new Operand[wanted.size()];
        if (hasReceiver(was)
                && hasReceiver(is)
                && fits(Type.getObjectType(was.owner()), Type.getObjectType(is.owner()))) {
            operands[wanted.size() - 1] = take(Passed.RECEIVER);
        }
        if (keepsPlaces()) {
            IntStream.range(0, newParameters.size()).forEach(i -> operands[i] = take(i));
        }
        fill(wanted, operands);
        return operands;
    }

    private void fill(List<Slot> wanted, @Nullable Operand[] operands) {
        fill(wanted, operands, (from, to) -> !to.name().isEmpty() && from.name().equals(to.name()));
        fill(wanted, operands, (from, to) -> from.type().equals(to.type()));
    }

    /** Gives a slot the value that passes a test, if neither has another choice. */
    private void fill(List<Slot> wanted, @Nullable Operand[] operands, BiPredicate<Slot, Slot> test) {
        for (int i = 0; i < operands.length; i++) {
            Slot slot = wanted.get(i);
            List<Map.Entry<Integer, Slot>> sources = left.entrySet().stream()
                    .filter(from -> test.test(from.getValue(), slot)
                            && fits(from.getValue().type(), slot.type()))
                    .toList();
            if (operands[i] == null && sources.size() == 1) {
                long takers = IntStream.range(0, operands.length)
                        .filter(j ->
                                operands[j] == null && test.test(sources.get(0).getValue(), wanted.get(j)))
                        .count();
                operands[i] = takers == 1 ? take(sources.get(0).getKey()) : null;
            }
        }
    }

    private Operand take(int index) {
        left.remove(index);
        return new Passed(index);
    }

    private boolean fits(Type from, Type to) {
        if (from.getSort() == Type.OBJECT && to.getSort() == Type.OBJECT) {
            return from.equals(to)
                    || next.program().ancestors(from.getInternalName()).contains(to.getInternalName());
        }
        return from.equals(to) || WIDENINGS.contains(from.getDescriptor() + to.getDescriptor());
    }

    /** A parameter object holds some of the old values. A receiver need not, but must keep nothing from call to call. */
    private @Nullable Operand construct(Type type, boolean receiver) {
        String name = type.getInternalName();
        ClassInfo made = next.subject().contains(name) ? next.program().find(name) : null;
        if (made == null
                || made.is(ACC_ABSTRACT | ACC_ENUM)
                || (made.outer() != null && !made.is(ACC_STATIC))
                || (receiver && !made.fields().entrySet().stream().allMatch(CallAdapter::isFixed))) {
            return null;
        }
        boolean near = ClassNameUses.folder(name).equals(ClassNameUses.folder(was.owner()));
        List<MethodInfo> constructors = made.methods().values().stream()
                .filter(method -> method.name().equals(MethodName.CONSTRUCTOR))
                .filter(method -> MethodMatches.reach(next, method) >= (near ? 1 : 2))
                .sorted(Comparator.comparingInt(method -> -Type.getArgumentCount(method.descriptor())))
                .toList();
        for (MethodInfo constructor : constructors) {
            Map<Integer, Slot> before = new LinkedHashMap<>(left);
            List<Slot> wanted = ClassNodes.parameters(newNodes.method(constructor));
            @Nullable Operand[] parts = new Operand[wanted.size()];
            fill(wanted, parts);
            if (before.size() - left.size() == parts.length && (receiver || parts.length > 0)) {
                return new Constructed(type.getClassName(), constructor.descriptor(), List.of(parts));
            }
            left.clear();
            left.putAll(before);
        }
        return null;
    }

    private static boolean isFixed(Map.Entry<String, Integer> field) {
        return (field.getValue() & ACC_STATIC) != 0
                || ((field.getValue() & ACC_FINAL) != 0 && !field.getKey().matches(".*:(\\[|Ljava/util/).*"));
    }
}
