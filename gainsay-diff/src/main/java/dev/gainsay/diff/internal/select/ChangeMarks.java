package dev.gainsay.diff.internal.select;

import dev.gainsay.agent.internal.probe.WatchedBlocks;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo.BlockInfo;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.select.DependencyGraph.Nearness;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers the blocks whose running means that an input has met a change, and says how far other blocks are from those. */
public final class ChangeMarks {
    /**
     * One numbered block.
     *
     * @param changed whether its own code changed; if not, it begins a changed method or reads a changed field
     */
    public record Mark(int change, boolean onOld, List<Integer> lines, boolean changed) {}

    /** Blocks get distances only in methods so near a change: further out, the call graph is mostly guesses. */
    private static final int NEAR = 5;

    private static final int BLOCKS_PER_CALL = 3;

    private final List<Change> changes;
    private final Map<String, Nearness> nearness;
    private final List<Mark> marks = new ArrayList<>();
    private final List<BitSet> changedBlocks = new ArrayList<>();
    private final Map<Integer, List<String>> staticsRead = new HashMap<>();
    private final Map<String, WatchedBlocks> oldWatches = new HashMap<>();
    private final Map<String, WatchedBlocks> newWatches = new HashMap<>();

    ChangeMarks(Codebase old, Codebase next, List<Change> changes, Map<String, Nearness> nearness) {
        this.changes = changes;
        this.nearness = nearness;
        changes.forEach(change -> changedBlocks.add(new BitSet()));
        nearness.forEach((node, near) -> {
            watch(next, false, next.graph().methods().get(node), near);
            watch(old, true, old.graph().methods().get(node), near);
        });
    }

    public List<Mark> all() {
        return marks;
    }

    /** By method, as the class file spells it. */
    public Map<String, WatchedBlocks> watches(boolean onOld) {
        return onOld ? oldWatches : newWatches;
    }

    /** The nodes of the static fields that a marked block reads, as far as they lead to a change. */
    List<String> staticsRead(int mark) {
        return staticsRead.getOrDefault(mark, List.of());
    }

    /** The marks of the blocks that the given changes changed. */
    public BitSet changedBlocks(BitSet someChanges) {
        BitSet blocks = new BitSet();
        someChanges.stream().forEach(change -> blocks.or(changedBlocks.get(change)));
        return blocks;
    }

    private void watch(Codebase side, boolean onOld, @Nullable MethodInfo method, Nearness near) {
        if (method == null || method.blocks().isEmpty() || method.signature().startsWith(MethodInfo.INITIALISER)) {
            return;
        }
        List<BlockInfo> blocks = method.blocks();
        Change change = changes.get(near.root());
        boolean own = change.key().equals(method.key());
        BitSet changed = own && change.resource() == null ? changedBlocks(method, change.on(!onOld)) : new BitSet();
        List<Integer> numbers = new ArrayList<>();
        int[] distances = new int[blocks.size()];
        for (int i = 0; i < blocks.size(); i++) {
            distances[i] = changed.get(i) ? 0 : WatchedBlocks.FAR;
            int cause = changed.get(i) || (own && i == 0) ? near.root() : -1;
            for (Use use : blocks.get(i).uses()) {
                String node = DependencyGraph.target(side, method, use);
                Nearness used = nearness.get(node);
                if (node != null && used != null) {
                    distances[i] = Math.min(distances[i], BLOCKS_PER_CALL * used.distance() + 1);
                    if (use.how() == Use.How.READ_STATIC) {
                        cause = cause < 0 ? used.root() : cause;
                        staticsRead
                                .computeIfAbsent(marks.size(), any -> new ArrayList<>())
                                .add(node);
                    }
                }
            }
            if (changed.get(i)) {
                changedBlocks.get(cause).set(marks.size());
            }
            numbers.add(cause < 0 ? -1 : marks.size());
            if (cause >= 0) {
                marks.add(new Mark(
                        cause,
                        onOld,
                        changed.get(i) ? changedLines(List.of(blocks.get(i)), change.on(!onOld)) : List.of(),
                        changed.get(i)));
            }
        }
        if (near.distance() <= NEAR || numbers.stream().anyMatch(number -> number >= 0)) {
            watches(onOld).put(method.spelling(), new WatchedBlocks(numbers, spread(blocks, distances)));
        }
    }

    /** The blocks that the other version has no like of. If it has them all, only the jumps differ, and all count. */
    private static BitSet changedBlocks(MethodInfo method, @Nullable MethodInfo other) {
        BitSet changed = unmatched(method, other);
        if (changed.isEmpty() && (other == null || unmatched(other, method).isEmpty())) {
            changed.set(0, method.blocks().size());
        }
        return changed;
    }

    private static BitSet unmatched(MethodInfo method, @Nullable MethodInfo other) {
        Map<Long, Integer> left = new HashMap<>();
        Stream.ofNullable(other)
                .flatMap(each -> each.blocks().stream())
                .forEach(block -> left.merge(block.hash(), 1, Integer::sum));
        BitSet unmatched = new BitSet();
        for (int i = 0; i < method.blocks().size(); i++) {
            unmatched.set(i, left.merge(method.blocks().get(i).hash(), -1, Integer::sum) < 0);
        }
        return unmatched;
    }

    /** The lines of some blocks that the other version has no like of, or failing those all of them. */
    static List<Integer> changedLines(List<BlockInfo> blocks, @Nullable MethodInfo other) {
        Set<Long> known = new HashSet<>();
        Stream.ofNullable(other)
                .flatMap(each -> each.blocks().stream())
                .forEach(block -> known.addAll(block.lineHashes().values()));
        Set<Integer> all = new TreeSet<>();
        Set<Integer> changed = new TreeSet<>();
        blocks.forEach(block -> block.lineHashes().forEach((line, hash) -> {
            if (line > 0) {
                (known.contains(hash) ? all : changed).add(line);
            }
        }));
        return List.copyOf(changed.isEmpty() ? all : changed);
    }

    private static List<Integer> spread(List<BlockInfo> blocks, int[] distances) {
        boolean moved = true;
        while (moved) {
            moved = false;
            for (int i = blocks.size() - 1; i >= 0; i--) {
                for (int successor : blocks.get(i).successors()) {
                    if (distances[successor] + 1 < distances[i]) {
                        distances[i] = distances[successor] + 1;
                        moved = true;
                    }
                }
            }
        }
        return IntStream.of(distances).boxed().toList();
    }
}
