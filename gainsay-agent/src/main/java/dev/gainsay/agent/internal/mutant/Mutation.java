package dev.gainsay.agent.internal.mutant;

import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One instruction, and what stands in its place in a mutant.
 *
 * @param change in the terms of the source: {@code > becomes >=}
 * @param replacement it takes and leaves the same stack
 */
public record Mutation(
        MethodNode method,
        AbstractInsnNode instruction,
        int line,
        String change,
        List<AbstractInsnNode> replacement,
        Infection infection) {
    /** When the replacement can do other than the instruction, by what is on top of the stack. */
    public enum Infection {
        ALWAYS,
        IF_INTS_EQUAL,
        IF_ZERO,
        UNLESS_ZERO,
        UNLESS_ONE,
        UNLESS_LONG_ZERO,
        UNLESS_LONG_ONE,
        UNLESS_NULL
    }
}
