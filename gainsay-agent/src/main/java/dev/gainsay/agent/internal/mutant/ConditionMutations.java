package dev.gainsay.agent.internal.mutant;

import dev.gainsay.agent.internal.mutant.Mutation.Infection;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;

/** Negates a condition, and moves its boundary. */
final class ConditionMutations {
    /** In the order of the opcodes, where each stands beside its negation. */
    private static final List<String> RELATIONS = List.of("==", "!=", "<", ">=", ">", "<=");

    private static final List<Integer> OTHER_BOUNDARY = List.of(-1, -1, 5, 4, 3, 2);

    private ConditionMutations() {}

    static void add(JumpInsnNode jump, Operands operands, ClassMutations.Sink sink) {
        int opcode = jump.getOpcode();
        boolean onNull = opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL;
        int jumpsOn = onNull ? opcode - Opcodes.IFNULL : (opcode - Opcodes.IFEQ) % RELATIONS.size();
        int first = opcode - jumpsOn;
        int flip = jumpsIfTrue(jump) ? 0 : 1;
        int written = jumpsOn ^ flip;
        AbstractInsnNode operand = operands.producer(jump, 0);
        String negation;
        if (first == Opcodes.IFEQ && jumpsOn < 2 && operands.sortOf(operand) == Type.BOOLEAN) {
            negation = ("the condition " + operands.nameOf(operand)).strip() + " is negated";
        } else {
            String right = onNull ? " null" : "";
            negation = RELATIONS.get(written) + right + " becomes " + RELATIONS.get(written ^ 1) + right;
        }
        int moved = OTHER_BOUNDARY.get(jumpsOn);
        if (moved >= 0) {
            sink.add(
                    RELATIONS.get(written) + " becomes " + RELATIONS.get(moved ^ flip),
                    first == Opcodes.IFEQ ? Infection.IF_ZERO : Infection.IF_INTS_EQUAL,
                    List.of(new JumpInsnNode(first + moved, jump.label)));
        }
        sink.add(negation, Infection.ALWAYS, List.of(new JumpInsnNode(first + (jumpsOn ^ 1), jump.label)));
    }

    /**
     * The compiler jumps when a condition is false, but for the end of a do-while, and for the left of {@code a || b},
     * which jumps to just past the right.
     */
    private static boolean jumpsIfTrue(JumpInsnNode jump) {
        boolean laterJumpBack = false;
        for (AbstractInsnNode at = jump.getNext(); at != null; at = at.getNext()) {
            if (at.equals(jump.label)) {
                return Operands.before(at) instanceof JumpInsnNode right
                        && !right.equals(jump)
                        && right.getOpcode() != Opcodes.GOTO
                        && !jumpsIfTrue(right);
            }
            laterJumpBack |= at.getOpcode() == Opcodes.GOTO && ((JumpInsnNode) at).label.equals(jump.label);
        }
        return !laterJumpBack;
    }
}
