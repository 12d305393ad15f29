package dev.gainsay.agent.internal.cover;

import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Where the probes of one class file go, and what each one means. The numbering is part of the stored format. */
public final class ProbeLayout {
    /**
     * The instructions of one block that stand on one line.
     *
     * @param made whether the compiler made it up, so that it cannot be missed
     */
    public record Segment(int probe, int block, int line, boolean made, List<AbstractInsnNode> code) {}

    /** One outcome of a decision. It shares the probe of its target, where nothing else leads there. */
    public record Branch(int probe, int from, int to, int line, boolean shared) {}

    /** The blocks from {@code header} to {@code last}. It has three probes: for no round, for one, and for more. */
    public record Loop(int probe, int header, int body, int last, int line) {
        boolean holds(int block) {
            return block >= header && block <= last;
        }
    }

    /** A method that has code. Its probes are those from {@code first} to before {@code end}. */
    public record Method(
            MethodNode node,
            List<Block> blocks,
            int first,
            int end,
            List<Segment> segments,
            List<Branch> branches,
            List<Loop> loops) {}

    final ClassNode node = new ClassNode();
    private final List<Method> methods = new ArrayList<>();
    private int probes;

    public ProbeLayout(byte[] classFile) {
        new ClassReader(classFile).accept(node, ClassReader.EXPAND_FRAMES);
        for (MethodNode method : node.methods) {
            if (method.instructions.size() > 0) {
                methods.add(lay(method));
            }
        }
    }

    public String name() {
        return node.name;
    }

    /** Its source file below a source root, or empty if the class file does not say. */
    public String source() {
        return node.sourceFile == null ? "" : node.name.substring(0, node.name.lastIndexOf('/') + 1) + node.sourceFile;
    }

    public List<Method> methods() {
        return methods;
    }

    public int probes() {
        return probes;
    }

    private Method lay(MethodNode method) {
        ControlFlow flow = new ControlFlow(method);
        List<Block> blocks = flow.blocks();
        Idioms idioms = new Idioms(node, method, flow);
        int first = probes;
        int[] entries = new int[blocks.size()];
        int[] ways = new int[blocks.size()];
        ways[0] = 1;
        List<Segment> segments = new ArrayList<>();
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            entries[index] = probes;
            for (int start = 0, end = 1; start < block.lines().size(); end++) {
                int line = block.lines().get(start);
                if (end == block.lines().size() || block.lines().get(end) != line) {
                    segments.add(new Segment(
                            probes++,
                            index,
                            line,
                            idioms.isMade(index),
                            block.instructions().subList(start, end)));
                    start = end;
                }
            }
            for (int next : new LinkedHashSet<>(block.successors())) {
                ways[next]++;
            }
            for (int next : block.handlers()) {
                ways[next]++;
            }
        }
        List<Branch> branches = new ArrayList<>();
        Map<Integer, Integer> backEdges = new TreeMap<>();
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            List<Integer> outcomes = new ArrayList<>();
            for (int next : new LinkedHashSet<>(block.successors())) {
                if (next <= index && !idioms.isMade(index)) {
                    backEdges.put(next, index);
                }
                if (idioms.isOutcome(index, next)) {
                    outcomes.add(next);
                }
            }
            for (int next : outcomes.size() > 1 ? outcomes : List.<Integer>of()) {
                boolean shared = ways[next] == 1;
                int line = block.lines().get(block.lines().size() - 1);
                branches.add(new Branch(shared ? entries[next] : probes++, index, next, line, shared));
            }
        }
        List<Loop> loops = new ArrayList<>();
        for (Map.Entry<Integer, Integer> edge : backEdges.entrySet()) {
            int header = edge.getKey();
            int line = blocks.get(header).lines().get(0);
            loops.add(new Loop(probes, header, body(blocks, header, edge.getValue()), edge.getValue(), line));
            probes += 3;
        }
        return new Method(method, blocks, first, probes, segments, branches, loops);
    }

    /** The block after the loop's condition, which is the decisions that lead straight to its first way out. */
    private static int body(List<Block> blocks, int header, int last) {
        int body = header;
        int exit = -1;
        for (int index = header; index < last; index++) {
            Block block = blocks.get(index);
            if (block.last() instanceof JumpInsnNode && block.successors().size() == 2) {
                int target = block.successors().get(1);
                if ((target < header || target > last) && (exit < 0 || exit == target)) {
                    exit = target;
                    body = index + 1;
                }
            }
        }
        return body;
    }
}
