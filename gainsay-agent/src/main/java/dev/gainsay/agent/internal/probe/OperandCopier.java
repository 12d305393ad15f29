package dev.gainsay.agent.internal.probe;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Copies operands from the stack into a call of a static method, without a branch, so that frames stay valid. */
public final class OperandCopier {
    private OperandCopier() {}

    /** The types that a call takes from the stack, without its receiver if it is a constructor. */
    public static List<Type> operands(MethodInsnNode call) {
        List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
        if (call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>")) {
            operands.add(0, Type.getObjectType(call.owner));
        }
        return operands;
    }

    /**
     * Code that passes some of the operands on top of the stack, then a constant, to a method that returns nothing.
     *
     * @param method where the code goes: its spare locals hold the operands meanwhile
     */
    public static InsnList tap(
            MethodNode method, List<Type> stack, Class<?> owner, String name, int constant, int... passed) {
        InsnList code = new InsnList();
        int[] slots = new int[stack.size()];
        int free = method.maxLocals;
        for (int i = stack.size() - 1; i >= 0; i--) {
            slots[i] = free;
            free += stack.get(i).getSize();
            code.add(new VarInsnNode(stack.get(i).getOpcode(Opcodes.ISTORE), slots[i]));
        }
        StringBuilder descriptor = new StringBuilder("(");
        for (int index : passed) {
            Type type = stack.get(index);
            code.add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), slots[index]));
            descriptor.append(
                    type.getSort() >= Type.ARRAY
                            ? "Ljava/lang/Object;"
                            : type.getSort() <= Type.INT ? "I" : type.getDescriptor());
        }
        code.add(new LdcInsnNode(constant));
        code.add(call(owner, name, descriptor.append("I)V").toString()));
        for (int i = 0; i < stack.size(); i++) {
            code.add(new VarInsnNode(stack.get(i).getOpcode(Opcodes.ILOAD), slots[i]));
        }
        return code;
    }

    public static MethodInsnNode call(Class<?> owner, String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor, false);
    }

    public static InsnList code(AbstractInsnNode... instructions) {
        InsnList code = new InsnList();
        for (AbstractInsnNode instruction : instructions) {
            code.add(instruction);
        }
        return code;
    }
}
