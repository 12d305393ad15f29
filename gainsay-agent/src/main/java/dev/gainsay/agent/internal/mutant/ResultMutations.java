package dev.gainsay.agent.internal.mutant;

import dev.gainsay.agent.internal.mutant.Mutation.Infection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Returns the emptiest value of its type in place of a method's result, and leaves out a call that has none. */
final class ResultMutations {
    /** By class, what the source calls its empty value, and the static method that gives it. */
    private record Empty(String name, String owner, String method, String result) {}

    private static final String COLLECTIONS = "java/util/Collections";
    private static final Empty LIST = new Empty("an empty list", COLLECTIONS, "emptyList", "java/util/List");
    private static final Map<String, Empty> EMPTY = Map.of(
            "java/util/List", LIST,
            "java/util/Collection", LIST,
            "java/lang/Iterable", LIST,
            "java/util/Set", new Empty("an empty set", COLLECTIONS, "emptySet", "java/util/Set"),
            "java/util/Map", new Empty("an empty map", COLLECTIONS, "emptyMap", "java/util/Map"),
            "java/util/Optional", new Empty("Optional.empty()", "java/util/Optional", "empty", "java/util/Optional"),
            "java/util/stream/Stream",
                    new Empty("an empty stream", "java/util/stream/Stream", "empty", "java/util/stream/Stream"));

    private static final Map<String, Type> BOXES = Map.of(
            "java/lang/Boolean", Type.BOOLEAN_TYPE,
            "java/lang/Character", Type.CHAR_TYPE,
            "java/lang/Byte", Type.BYTE_TYPE,
            "java/lang/Short", Type.SHORT_TYPE,
            "java/lang/Integer", Type.INT_TYPE,
            "java/lang/Long", Type.LONG_TYPE,
            "java/lang/Float", Type.FLOAT_TYPE,
            "java/lang/Double", Type.DOUBLE_TYPE);

    private ResultMutations() {}

    static void addForReturn(AbstractInsnNode exit, Type type, Operands operands, ClassMutations.Sink sink) {
        List<AbstractInsnNode> producers = operands.producers(exit, 0);
        AbstractInsnNode only = producers.size() == 1 ? producers.get(0) : exit;
        ClassMutations.Sink returning = (value, infection, push) -> {
            List<AbstractInsnNode> code = new ArrayList<>(List.of(pop(type)));
            code.addAll(push);
            code.add(new InsnNode(exit.getOpcode()));
            sink.add("returns " + value + " instead", infection, code);
        };
        String name = type.getInternalName();
        Type primitive = type.getSort() < Type.ARRAY ? type : BOXES.get(name);
        Empty empty = EMPTY.get(name);
        if (primitive != null) {
            boolean boxes =
                    only instanceof MethodInsnNode call && call.name.equals("valueOf") && call.owner.equals(name);
            addPrimitives(primitive, type, boxes ? operands.producers(only, 0) : producers, returning);
        } else if (empty != null) {
            if (!(only instanceof MethodInsnNode call
                    && call.desc.startsWith("()")
                    && (call.name.equals(empty.method()) || call.name.equals("of")))) {
                MethodInsnNode make = new MethodInsnNode(
                        Opcodes.INVOKESTATIC,
                        empty.owner(),
                        empty.method(),
                        "()L" + empty.result() + ";",
                        empty.owner().endsWith("Stream"));
                returning.add(empty.name(), Infection.ALWAYS, List.of(make));
            }
        } else if (name.equals("java/lang/String")) {
            if (!(only instanceof LdcInsnNode text && text.cst.equals(""))) {
                returning.add("\"\"", Infection.ALWAYS, List.of(new LdcInsnNode("")));
            }
        } else if (only.getOpcode() != Opcodes.ACONST_NULL) {
            returning.add("null", Infection.UNLESS_NULL, List.of(zero(type)));
        }
    }

    private static void addPrimitives(
            Type primitive, Type returned, List<AbstractInsnNode> producers, ClassMutations.Sink returning) {
        Number constant = producers.size() == 1 ? ConstantMutations.valueOf(producers.get(0)) : null;
        boolean isTruth = primitive.getSort() == Type.BOOLEAN;
        for (int value : isTruth ? List.of(0, 1) : List.of(0)) {
            if (constant != null && constant.doubleValue() == value) {
                continue;
            }
            List<AbstractInsnNode> push = new ArrayList<>();
            push.add(value == 0 ? zero(primitive) : new InsnNode(Opcodes.ICONST_1));
            if (!returned.equals(primitive)) {
                push.add(new MethodInsnNode(
                        Opcodes.INVOKESTATIC,
                        returned.getInternalName(),
                        "valueOf",
                        Type.getMethodDescriptor(returned, primitive)));
            }
            Infection infection = switch (returned.getOpcode(Opcodes.IRETURN)) {
                case Opcodes.IRETURN -> value == 0 ? Infection.UNLESS_ZERO : Infection.UNLESS_ONE;
                case Opcodes.LRETURN -> Infection.UNLESS_LONG_ZERO;
                default -> Infection.ALWAYS;
            };
            returning.add(isTruth ? Boolean.toString(value == 1) : "0", infection, push);
        }
    }

    /** A call whose result is dropped, such as {@code items.add(item);}, counts as having none. */
    static void addForCall(MethodInsnNode call, ClassMutations.Sink sink) {
        Type result = Type.getReturnType(call.desc);
        boolean isStatement = result.getSize() == 0
                || Operands.is(Operands.after(call), pop(result).getOpcode());
        if (!isStatement || call.name.equals("<init>")) {
            return;
        }
        List<AbstractInsnNode> code = new ArrayList<>();
        for (Type argument : Type.getArgumentTypes(call.desc)) {
            code.add(0, pop(argument));
        }
        code.add(new InsnNode(call.getOpcode() == Opcodes.INVOKESTATIC ? Opcodes.NOP : Opcodes.POP));
        if (result.getSize() > 0) {
            code.add(zero(result));
        }
        sink.add("the call of " + call.name + " is removed", Infection.ALWAYS, code);
    }

    private static AbstractInsnNode pop(Type type) {
        return new InsnNode(type.getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
    }

    private static AbstractInsnNode zero(Type type) {
        return new InsnNode(
                switch (type.getSort()) {
                    case Type.LONG -> Opcodes.LCONST_0;
                    case Type.FLOAT -> Opcodes.FCONST_0;
                    case Type.DOUBLE -> Opcodes.DCONST_0;
                    case Type.ARRAY, Type.OBJECT -> Opcodes.ACONST_NULL;
                    default -> Opcodes.ICONST_0;
                });
    }
}
