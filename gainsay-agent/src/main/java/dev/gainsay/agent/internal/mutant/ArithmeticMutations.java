package dev.gainsay.agent.internal.mutant;

import dev.gainsay.agent.internal.mutant.Mutation.Infection;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnNode;

/** Swaps an operator for its opposite. */
final class ArithmeticMutations {
    /**
     * The operators of one kind, whose opcodes follow one another: for int and long, and maybe float and double.
     *
     * @param neutral the right operand with which both operators give the same integer, or -1
     */
    private record Swap(int from, int to, int types, String change, int neutral) {}

    private static final List<Swap> SWAPS = List.of(
            new Swap(Opcodes.IADD, Opcodes.ISUB, 4, "+ becomes -", 0),
            new Swap(Opcodes.ISUB, Opcodes.IADD, 4, "- becomes +", 0),
            new Swap(Opcodes.IMUL, Opcodes.IDIV, 4, "* becomes /", 1),
            new Swap(Opcodes.IDIV, Opcodes.IMUL, 4, "/ becomes *", 1),
            new Swap(Opcodes.IREM, Opcodes.IMUL, 4, "% becomes *", -1),
            new Swap(Opcodes.INEG, Opcodes.NOP, 4, "the minus sign is removed", 0),
            new Swap(Opcodes.ISHL, Opcodes.ISHR, 2, "<< becomes >>", -1),
            new Swap(Opcodes.ISHR, Opcodes.ISHL, 2, ">> becomes <<", -1),
            new Swap(Opcodes.IUSHR, Opcodes.ISHL, 2, ">>> becomes <<", -1),
            new Swap(Opcodes.IAND, Opcodes.IOR, 2, "& becomes |", -1),
            new Swap(Opcodes.IOR, Opcodes.IAND, 2, "| becomes &", -1),
            new Swap(Opcodes.IXOR, Opcodes.IAND, 2, "^ becomes &", -1));

    private ArithmeticMutations() {}

    static void add(AbstractInsnNode instruction, Operands operands, ClassMutations.Sink sink) {
        if (instruction instanceof IincInsnNode step && step.incr != 0 && step.incr != Short.MIN_VALUE) {
            String name = operands.nameOf(step);
            sink.add(
                    increment(name, step.incr) + " becomes " + increment(name, -step.incr),
                    Infection.ALWAYS,
                    List.of(new IincInsnNode(step.var, -step.incr)));
        }
        for (Swap swap : SWAPS) {
            int type = instruction.getOpcode() - swap.from();
            if (type >= 0 && type < swap.types()) {
                int opcode = swap.to() == Opcodes.NOP ? Opcodes.NOP : swap.to() + type;
                sink.add(swap.change(), infection(type, swap.neutral()), List.of(new InsnNode(opcode)));
            }
        }
    }

    private static String increment(String name, int amount) {
        String sign = amount > 0 ? "+" : "-";
        return Math.abs(amount) == 1 ? name + sign + sign : (name + " " + sign + "= " + Math.abs(amount)).strip();
    }

    private static Infection infection(int type, int neutral) {
        if (type > 1 || neutral < 0) {
            return Infection.ALWAYS;
        } else if (type == 0) {
            return neutral == 0 ? Infection.UNLESS_ZERO : Infection.UNLESS_ONE;
        }
        return neutral == 0 ? Infection.UNLESS_LONG_ZERO : Infection.UNLESS_LONG_ONE;
    }
}
