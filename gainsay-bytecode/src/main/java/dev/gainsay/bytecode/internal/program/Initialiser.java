package dev.gainsay.bytecode.internal.program;

import dev.gainsay.bytecode.internal.flow.ControlFlow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * What the fingerprints of a static initialiser's parts leave out: their order, and the jumps and handlers between them.
 *
 * @param fingerprint of the whole initialiser
 * @param parts by signature, in the order of the code
 */
public record Initialiser(long fingerprint, Map<String, Part> parts) {
    static final Initialiser NONE = new Initialiser(0, Map.of());

    /**
     * The surroundings of one part.
     *
     * @param crossings the jumps and handlers that decide whether its instructions run
     * @param tied the other parts that those cross, so that a change to one may keep another from running
     */
    public record Part(List<Crossing> crossings, Set<String> tied) {}

    /** A jump or a handler, named by the part where it starts, and the instructions of a part that it spans. */
    public record Crossing(String name, int from, int to) {}

    private record Span(String name, int from, int to) {}

    static Initialiser of(MethodNode method, long fingerprint, List<MethodInfo> parts) {
        // A label's place is that of the instruction after it.
        int[] places = new int[method.instructions.size()];
        List<AbstractInsnNode> code = new ArrayList<>();
        List<Integer> starts = new ArrayList<>(List.of(0));
        List<String> partAt = new ArrayList<>();
        for (AbstractInsnNode node : method.instructions) {
            places[method.instructions.indexOf(node)] = code.size();
            if (node.getOpcode() >= 0) {
                code.add(node);
                partAt.add(
                        starts.size() > parts.size()
                                ? ""
                                : parts.get(starts.size() - 1).signature());
            }
            if (node.getOpcode() == Opcodes.PUTSTATIC || node.getOpcode() == Opcodes.RETURN) {
                starts.add(code.size());
            }
        }
        List<Span> spans = new ArrayList<>();
        for (int at = 0; at < code.size(); at++) {
            for (AbstractInsnNode label : ControlFlow.targets(code.get(at))) {
                int target = places[method.instructions.indexOf(label)];
                if (!partAt.get(target).equals(partAt.get(at))) {
                    spans.add(new Span("jump in " + partAt.get(at), Math.min(at, target), Math.max(at + 1, target)));
                }
            }
        }
        for (TryCatchBlockNode range : method.tryCatchBlocks) {
            int start = places[method.instructions.indexOf(range.start)];
            int handler = places[method.instructions.indexOf(range.handler)];
            String name = range.type + " in " + partAt.get(start);
            spans.add(new Span("try " + name, start, places[method.instructions.indexOf(range.end)]));
            spans.add(new Span("catch " + name, Math.min(start, handler), Math.max(start, handler) + 1));
        }
        Map<String, Part> all = new LinkedHashMap<>();
        IntStream.range(0, parts.size())
                .forEach(i -> all.put(parts.get(i).signature(), part(starts.get(i), starts.get(i + 1), spans, partAt)));
        return new Initialiser(fingerprint, all);
    }

    private static Part part(int start, int end, List<Span> spans, List<String> partAt) {
        List<Crossing> crossings = new ArrayList<>();
        Set<String> tied = new LinkedHashSet<>();
        for (Span span : spans) {
            if (span.from() < end && start < span.to()) {
                crossings.add(new Crossing(
                        span.name(), Math.max(span.from(), start) - start, Math.min(span.to(), end) - start));
                tied.addAll(partAt.subList(span.from(), span.to()));
            }
        }
        return new Part(crossings, tied);
    }
}
