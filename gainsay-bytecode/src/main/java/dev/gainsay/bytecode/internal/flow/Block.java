package dev.gainsay.bytecode.internal.flow;

import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Instructions that run one after another.
 *
 * @param instructions the real ones, without labels, lines or frames; never empty
 * @param lines the source line of each instruction, or 0
 * @param successors the indices of the blocks that a jump or falling through can lead to
 * @param handlers the indices of the blocks that can catch an exception from this one
 */
public record Block(
        List<AbstractInsnNode> instructions, List<Integer> lines, List<Integer> successors, List<Integer> handlers) {
    public AbstractInsnNode first() {
        return instructions.get(0);
    }

    public AbstractInsnNode last() {
        return instructions.get(instructions.size() - 1);
    }
}
