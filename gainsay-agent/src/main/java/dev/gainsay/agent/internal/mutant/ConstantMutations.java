package dev.gainsay.agent.internal.mutant;

import dev.gainsay.agent.internal.mutant.Mutation.Infection;
import dev.gainsay.internal.expr.Literals;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Makes a number one more, and a truth value its opposite. */
final class ConstantMutations {
    private static final Set<Long> LARGEST = Set.of(
            (long) Byte.MAX_VALUE,
            (long) Short.MAX_VALUE,
            (long) Character.MAX_VALUE,
            (long) Integer.MAX_VALUE,
            Long.MAX_VALUE);

    /** Their constructors take a capacity, which no caller can see. */
    private static final Pattern GROWING = Pattern.compile("java/lang/StringBu\\w+|java/io/(Buffered\\w+|StringWriter"
            + "|ByteArrayOutputStream)|java/util/(concurrent/)?(\\w*Hash\\w+|ArrayList|ArrayDeque|Vector|BitSet)");

    private ConstantMutations() {}

    /** The number that an instruction pushes, if it is a constant. */
    static @Nullable Number valueOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof LdcInsnNode constant) {
            return constant.cst instanceof Number number ? number : null;
        } else if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH) {
            return ((IntInsnNode) instruction).operand;
        } else if (opcode < Opcodes.ICONST_M1 || opcode > Opcodes.DCONST_1) {
            return null;
        }
        return List.<Number>of(-1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d).get(opcode - Opcodes.ICONST_M1);
    }

    static void add(
            AbstractInsnNode instruction, Operands operands, boolean inEnumInitialiser, ClassMutations.Sink sink) {
        Number value = valueOf(instruction);
        Operands.Consumption use = operands.consumer(instruction);
        if (value == null || use == null || isIncidental(instruction, use, operands, inEnumInitialiser)) {
            return;
        }
        int sort = value instanceof Integer ? operands.sortWanted(use) : Type.DOUBLE;
        if (sort != Type.BOOLEAN) {
            Number other = neighbour(value, use.instruction().getOpcode() == Opcodes.BASTORE);
            if (!other.equals(value)) {
                sink.add(
                        text(value, sort) + " becomes " + text(other, sort),
                        Infection.ALWAYS,
                        List.of(new LdcInsnNode(other)));
            }
        } else if (use.instruction().getOpcode() != Opcodes.IRETURN) {
            boolean truth = value.intValue() != 0;
            sink.add(
                    truth + " becomes " + !truth,
                    Infection.ALWAYS,
                    List.of(new InsnNode(truth ? Opcodes.ICONST_0 : Opcodes.ICONST_1)));
        }
    }

    /** An array of bytes may be one of truth values. */
    private static Number neighbour(Number value, boolean mayBeTruth) {
        long step = LARGEST.contains(value.longValue()) || (mayBeTruth && value.longValue() == 1) ? -1 : 1;
        if (value instanceof Integer) {
            return (int) (value.intValue() + step);
        } else if (value instanceof Long) {
            return value.longValue() + step;
        } else if (value instanceof Float) {
            return value.floatValue() + 1;
        }
        return value.doubleValue() + 1;
    }

    private static String text(Number value, int sort) {
        return sort == Type.CHAR ? Literals.of((char) value.intValue()) : value.toString();
    }

    /** Whether the source has no such constant, or one that means nothing to a caller. */
    private static boolean isIncidental(
            AbstractInsnNode constant, Operands.Consumption use, Operands operands, boolean inEnumInitialiser) {
        AbstractInsnNode consumer = use.instruction();
        int opcode = consumer.getOpcode();
        if (consumer instanceof MethodInsnNode call && call.name.equals("<init>")) {
            boolean isOrdinal = inEnumInitialiser && use.operand() == 2 && call.desc.startsWith("(Ljava/lang/String;I");
            return isOrdinal || GROWING.matcher(call.owner).matches() || isOutcomeOfCondition(constant);
        } else if (opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY) {
            return constant.getOpcode() == Opcodes.ICONST_0 || Operands.is(Operands.after(consumer), Opcodes.DUP);
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE && use.operand() == 1) {
            return Operands.is(Operands.before(constant), Opcodes.DUP);
        } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.DSUB && isOfIncrement(consumer, operands)) {
            return Objects.requireNonNull(valueOf(constant)).doubleValue() == 1;
        }
        return operands.isOnHiddenVariable(consumer) || isOutcomeOfCondition(constant);
    }

    /** {@code count++} on a field or an element, which is read and written back. */
    private static boolean isOfIncrement(AbstractInsnNode sum, Operands operands) {
        AbstractInsnNode left = operands.producer(sum, 1);
        return (left.getOpcode() >= Opcodes.DUP && left.getOpcode() <= Opcodes.DUP2_X2)
                || Operands.is(Operands.before(left), Opcodes.DUP)
                || Operands.is(Operands.before(left), Opcodes.DUP2);
    }

    /** The 1 and the 0 that turn {@code a > b} into a value. */
    private static boolean isOutcomeOfCondition(AbstractInsnNode constant) {
        AbstractInsnNode jump =
                constant.getOpcode() == Opcodes.ICONST_1 ? Operands.after(constant) : Operands.before(constant);
        return jump != null
                && jump.getOpcode() == Opcodes.GOTO
                && Operands.is(Operands.before(jump), Opcodes.ICONST_1)
                && Operands.is(Operands.after(jump), Opcodes.ICONST_0);
    }
}
