package dev.gainsay.bytecode.internal.flow;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** The control-flow graph of a method. Blocks are numbered in the order of the code, whatever debug data it has. */
public final class ControlFlow {
    private final List<Block> blocks = new ArrayList<>();
    private final IdentityHashMap<LabelNode, Integer> blockAt = new IdentityHashMap<>();

    public ControlFlow(MethodNode method) {
        split(method);
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            if (fallsThrough(block.last()) && index + 1 < blocks.size()) {
                block.successors().add(index + 1);
            }
            for (LabelNode target : targets(block.last())) {
                block.successors().add(indexOf(target));
            }
        }
        for (TryCatchBlockNode range : method.tryCatchBlocks) {
            for (int index = indexOf(range.start); index < indexOf(range.end); index++) {
                blocks.get(index).handlers().add(indexOf(range.handler));
            }
        }
    }

    public List<Block> blocks() {
        return blocks;
    }

    /** The block that starts at a label which a jump or a handler names; the number of blocks for the code's end. */
    public int indexOf(LabelNode label) {
        return blockAt.getOrDefault(label, blocks.size());
    }

    /** The labels that an instruction can jump to: a switch's cases in order, then its default. */
    public static List<LabelNode> targets(AbstractInsnNode instruction) {
        if (instruction instanceof JumpInsnNode jump) {
            return List.of(jump.label);
        } else if (instruction instanceof TableSwitchInsnNode table) {
            return Stream.concat(table.labels.stream(), Stream.of(table.dflt)).toList();
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            return Stream.concat(lookup.labels.stream(), Stream.of(lookup.dflt)).toList();
        }
        return List.of();
    }

    /** The values of a switch's cases; none for another instruction. */
    public static List<Integer> cases(AbstractInsnNode instruction) {
        if (instruction instanceof TableSwitchInsnNode table) {
            return IntStream.rangeClosed(table.min, table.max).boxed().toList();
        }
        return instruction instanceof LookupSwitchInsnNode lookup ? lookup.keys : List.of();
    }

    private void split(MethodNode method) {
        Set<LabelNode> leaders = new HashSet<>();
        for (AbstractInsnNode instruction : method.instructions) {
            leaders.addAll(targets(instruction));
        }
        for (TryCatchBlockNode range : method.tryCatchBlocks) {
            leaders.addAll(List.of(range.start, range.end, range.handler));
        }
        Block open = null;
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode number) {
                line = number.line;
            } else if (instruction instanceof LabelNode label && leaders.contains(label)) {
                open = null;
                blockAt.put(label, blocks.size());
            } else if (instruction.getOpcode() >= 0) {
                if (open == null) {
                    open = new Block(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(2), new ArrayList<>(0));
                    blocks.add(open);
                }
                open.instructions().add(instruction);
                open.lines().add(line);
                if (instruction instanceof JumpInsnNode || !fallsThrough(instruction)) {
                    open = null;
                }
            }
        }
    }

    private static boolean fallsThrough(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode != Opcodes.GOTO
                && opcode != Opcodes.ATHROW
                && !(opcode >= Opcodes.RET && opcode <= Opcodes.RETURN);
    }
}
