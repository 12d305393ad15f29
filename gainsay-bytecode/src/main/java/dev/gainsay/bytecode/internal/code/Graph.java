package dev.gainsay.bytecode.internal.code;

import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A method's control-flow graph, with its loops and the locals that each block may still read. */
public final class Graph {
    /** Where an exception goes; {@code type} is null for any. */
    public record Handler(@Nullable String type, int block) {}

    private final MethodNode method;
    private final ControlFlow flow;
    private final List<Integer> order = new ArrayList<>();
    private final Map<Integer, BitSet> loops = new HashMap<>();
    private final List<BitSet> live = new ArrayList<>();

    Graph(MethodNode method) {
        this.method = method;
        flow = new ControlFlow(method);
        List<int[]> backEdges = new ArrayList<>();
        visit(0, new BitSet(), new BitSet(), backEdges);
        Collections.reverse(order);
        for (int[] edge : backEdges) {
            BitSet members = loops.computeIfAbsent(edge[1], any -> new BitSet());
            members.set(edge[1]);
            gather(edge[0], members);
        }
        findLiveLocals();
    }

    public Block block(int index) {
        return flow.blocks().get(index);
    }

    public int indexOf(LabelNode label) {
        return flow.indexOf(label);
    }

    /** The reachable blocks, each before its successors except along the edges that close a loop. */
    public List<Integer> order() {
        return order;
    }

    /** The blocks of the loop that starts at a block, or null if none does. */
    public @Nullable BitSet loopAt(int block) {
        return loops.get(block);
    }

    public boolean isLive(int slot, int block) {
        return live.get(block).get(slot);
    }

    /** In the order in which they are tried. */
    public List<Handler> handlers(int block) {
        return method.tryCatchBlocks.stream()
                .filter(range -> indexOf(range.start) <= block && block < indexOf(range.end))
                .map(range -> new Handler(range.type, indexOf(range.handler)))
                .toList();
    }

    private List<Integer> next(int block) {
        return Stream.concat(block(block).handlers().stream(), block(block).successors().stream())
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private void visit(int block, BitSet seen, BitSet open, List<int[]> backEdges) {
        seen.set(block);
        open.set(block);
        for (int next : next(block)) {
            if (open.get(next)) {
                backEdges.add(new int[] {block, next});
            } else if (!seen.get(next)) {
                visit(next, seen, open, backEdges);
            }
        }
        open.clear(block);
        order.add(block);
    }

    private void gather(int block, BitSet members) {
        if (members.get(block)) {
            return;
        } else if (block == 0) {
            throw new Unmodelled("has a loop with two ways in");
        }
        members.set(block);
        order.stream().filter(earlier -> next(earlier).contains(block)).forEach(earlier -> gather(earlier, members));
    }

    private void findLiveLocals() {
        flow.blocks().forEach(any -> live.add(new BitSet()));
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = order.size() - 1; i >= 0; i--) {
                BitSet slots = liveAtStart(block(order.get(i)));
                changed |= !slots.equals(live.set(order.get(i), slots));
            }
        }
    }

    private BitSet liveAtStart(Block block) {
        BitSet slots = new BitSet();
        block.successors().forEach(next -> slots.or(live.get(next)));
        for (int i = block.instructions().size() - 1; i >= 0; i--) {
            AbstractInsnNode instruction = block.instructions().get(i);
            if (instruction instanceof VarInsnNode local) {
                slots.set(local.var, local.getOpcode() <= Opcodes.ALOAD);
            } else if (instruction instanceof IincInsnNode increment) {
                slots.set(increment.var);
            }
        }
        block.handlers().forEach(next -> slots.or(live.get(next)));
        return slots;
    }
}
