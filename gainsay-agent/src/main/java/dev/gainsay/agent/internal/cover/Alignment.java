package dev.gainsay.agent.internal.cover;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds a class file's instructions in the code that the JVM offers, to which JaCoCo may have added its probes. It adds
 * stores into an array and jumps, and turns some decisions round; it drops and moves nothing.
 */
final class Alignment {
    private Alignment() {}

    /**
     * The offered instruction for each original one.
     *
     * @throws IllegalStateException if the code was changed in any other way
     */
    static IdentityHashMap<AbstractInsnNode, AbstractInsnNode> of(ProbeLayout.Method original, MethodNode offered) {
        List<AbstractInsnNode> ours = new ArrayList<>();
        original.blocks().forEach(block -> ours.addAll(block.instructions()));
        List<AbstractInsnNode> theirs = withoutProbes(offered);
        IdentityHashMap<AbstractInsnNode, AbstractInsnNode> places = new IdentityHashMap<>();
        int at = 0;
        for (int i = 0; i < ours.size(); i++, at++) {
            at += Math.max(0, jumps(theirs, at) - jumps(ours, i));
            if (at >= theirs.size() || !isSame(ours.get(i), theirs.get(at))) {
                throw new IllegalStateException("another agent has rewritten " + offered.name);
            }
            places.put(ours.get(i), theirs.get(at));
        }
        return places;
    }

    private static boolean isSame(AbstractInsnNode one, AbstractInsnNode other) {
        return one.getOpcode() == other.getOpcode() || (one instanceof JumpInsnNode && other instanceof JumpInsnNode);
    }

    private static int jumps(List<AbstractInsnNode> code, int from) {
        int end = from;
        while (end < code.size() && code.get(end).getOpcode() == Opcodes.GOTO) {
            end++;
        }
        return end - from;
    }

    private static List<AbstractInsnNode> withoutProbes(MethodNode method) {
        List<AbstractInsnNode> code = new ArrayList<>();
        int array = -1;
        boolean opening = false;
        int skipped = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() < 0 || skipped-- > 0) {
                continue;
            }
            if (array < 0 && (opening || fetchesProbes(instruction))) {
                opening = true;
                if (instruction instanceof VarInsnNode store) {
                    array = store.var;
                }
            } else if (instruction instanceof VarInsnNode load && load.var == array) {
                skipped = 3;
            } else {
                code.add(instruction);
            }
        }
        return code;
    }

    private static boolean fetchesProbes(AbstractInsnNode instruction) {
        return (instruction instanceof MethodInsnNode call && call.name.equals("$jacocoInit"))
                || (instruction instanceof LdcInsnNode load
                        && load.cst instanceof org.objectweb.asm.ConstantDynamic constant
                        && constant.getName().equals("$jacocoData"));
    }
}
