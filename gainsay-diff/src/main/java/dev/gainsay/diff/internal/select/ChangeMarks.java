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
    /** One numbered point in the code. */
    public record Mark(int change, boolean onOld, List<Integer> lines, Kind kind) {
        /** What passing it says. */
        public enum Kind {
            /** A changed method has started. */
            ENTRY,
            /** A static field that depends on a change is read. */
            READ,
            /** A block has started that the other side has no like of, though it has all its instructions. */
            CHANGED_BLOCK,
            /** An instruction that the other side lacks is next, or in a check, an assert. */
            EDIT
        }

        public boolean changed() {
            return kind == Kind.CHANGED_BLOCK || kind == Kind.EDIT;
        }
    }

    /** Blocks get distances only in methods so near a change: further out, the call graph is mostly guesses. */
    private static final int NEAR = 5;

    private static final int BLOCKS_PER_CALL = 3;

    private final List<Change> changes;
    private final Map<String, Nearness> nearness;
    private final List<Mark> marks = new ArrayList<>();
    private final List<BitSet> changedBlocks = new ArrayList<>();
    private final List<BitSet> otherMarks = new ArrayList<>();
    private final boolean ofAsserts;
    private final Map<Integer, List<String>> staticsRead = new HashMap<>();
    private final Map<String, WatchedBlocks> oldWatches = new HashMap<>();
    private final Map<String, WatchedBlocks> newWatches = new HashMap<>();

    ChangeMarks(Codebase old, Codebase next, List<Change> changes, Map<String, Nearness> nearness) {
        this.changes = changes;
        this.nearness = nearness;
        this.ofAsserts = old.equals(next);
        changes.forEach(change -> changedBlocks.add(new BitSet()));
        changes.forEach(change -> otherMarks.add(new BitSet()));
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

    /** The marks of the blocks that read a static field which depends on the given changes. */
    public BitSet reads(BitSet someChanges) {
        BitSet reads = new BitSet();
        someChanges.stream().forEach(change -> reads.or(of(change, Mark.Kind.READ, false)));
        return reads;
    }

    private void watch(Codebase side, boolean onOld, @Nullable MethodInfo method, Nearness near) {
        if (method == null || method.blocks().isEmpty() || method.signature().startsWith(MethodInfo.INITIALISER)) {
            return;
        }
        List<BlockInfo> blocks = method.blocks();
        Change change = changes.get(near.root());
        boolean own = change.key().equals(method.key());
        MethodEdits edits = own ? edits(change, method, onOld) : MethodEdits.NONE;
        // A class has been initialised once any of its methods starts.
        boolean follows = (ofAsserts ? change.isOfInitialiser() : change.isOfTrailingBlock())
                && change.method().owner().equals(method.owner());
        int entry = own || follows ? add(new Mark(near.root(), onOld, List.of(), Mark.Kind.ENTRY)) : -1;
        List<Integer> numbers = new ArrayList<>();
        List<Integer> offsets = new ArrayList<>();
        int[] distances = new int[blocks.size()];
        for (int i = 0; i < blocks.size(); i++) {
            boolean changed = edits.blocks().get(i);
            distances[i] = changed ? 0 : WatchedBlocks.FAR;
            int cause = changed ? near.root() : -1;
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
            offsets.add(edits.firstEdits().getOrDefault(i, 0));
            if (changed) {
                Mark.Kind kind = edits.firstEdits().containsKey(i) ? Mark.Kind.EDIT : Mark.Kind.CHANGED_BLOCK;
                numbers.add(add(new Mark(cause, onOld, lines(blocks.get(i), change, onOld, kind), kind)));
            } else {
                numbers.add(cause < 0 ? -1 : add(new Mark(cause, onOld, List.of(), Mark.Kind.READ)));
            }
        }
        if (near.distance() <= NEAR || entry >= 0 || numbers.stream().anyMatch(number -> number >= 0)) {
            watches(onOld)
                    .put(method.spelling(), new WatchedBlocks(entry, numbers, offsets, spread(blocks, distances)));
        }
    }

    private MethodEdits edits(Change change, MethodInfo method, boolean onOld) {
        if (change.resource() != null) {
            return MethodEdits.NONE;
        }
        return ofAsserts ? MethodEdits.asserts(method) : MethodEdits.between(method, change.on(!onOld));
    }

    /** An assert starts on the last line of the block that leads to it. */
    private List<Integer> lines(BlockInfo block, Change change, boolean onOld, Mark.Kind kind) {
        List<Integer> lines = changedLines(List.of(block), change.on(!onOld));
        return ofAsserts && kind == Mark.Kind.EDIT ? lines.subList(Math.max(0, lines.size() - 1), lines.size()) : lines;
    }

    private int add(Mark mark) {
        (mark.changed() ? changedBlocks : otherMarks).get(mark.change()).set(marks.size());
        marks.add(mark);
        return marks.size() - 1;
    }

    /** The marks of one change that are of some kind, on one side. */
    BitSet of(int change, Mark.Kind kind, boolean onOld) {
        BitSet found = new BitSet();
        IntStream.concat(changedBlocks.get(change).stream(), otherMarks.get(change).stream())
                .filter(mark ->
                        marks.get(mark).kind() == kind && marks.get(mark).onOld() == onOld)
                .forEach(found::set);
        return found;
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
