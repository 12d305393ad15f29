package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo.BlockInfo;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where one version of a method differs from the other.
 *
 * @param blocks those that changed
 * @param firstEdits by block, the index of its first instruction that the other version lacks. A block that only gained
 *     or lost neighbours has none
 */
record MethodEdits(BitSet blocks, Map<Integer, Integer> firstEdits) {
    static final MethodEdits NONE = new MethodEdits(new BitSet(), Map.of());

    /** Past this, aligning two sequences would take too long, and all between their equal ends counts as edited. */
    private static final long MOST_PAIRS = 4_000_000;

    static MethodEdits between(MethodInfo method, @Nullable MethodInfo other) {
        BitSet changed = changedBlocks(method, other);
        BitSet theirs = other == null ? new BitSet() : changedBlocks(other, method);
        for (Function<BlockInfo, String> view :
                List.<Function<BlockInfo, String>>of(BlockInfo::operations, BlockInfo::wiring)) {
            String mine = joined(method, changed, view);
            String others = other == null ? "" : joined(other, theirs, view);
            if (!mine.equals(others)) {
                return new MethodEdits(changed, firstEdits(method, changed, unaligned(mine, others)));
            }
        }
        // Only the handlers differ, so a block counts once it has run to its end.
        return new MethodEdits(changed, ends(method, changed));
    }

    /** For a check: every block is of interest, and an assert is run at the jump that looks whether it is on. */
    static MethodEdits asserts(MethodInfo method) {
        BitSet all = new BitSet();
        BitSet asserting = new BitSet();
        for (int i = 0; i < method.blocks().size(); i++) {
            all.set(i);
            asserting.set(
                    i,
                    method.blocks().get(i).uses().stream()
                            .anyMatch(use -> use.member().startsWith(AssertPatterns.SWITCH)));
        }
        return new MethodEdits(all, ends(method, asserting));
    }

    private static Map<Integer, Integer> ends(MethodInfo method, BitSet blocks) {
        return blocks.stream()
                .boxed()
                .collect(Collectors.toMap(
                        block -> block,
                        block -> method.blocks().get(block).operations().length() - 1));
    }

    private static String joined(MethodInfo method, BitSet blocks, Function<BlockInfo, String> view) {
        return blocks.stream().mapToObj(method.blocks()::get).map(view).collect(Collectors.joining());
    }

    private static Map<Integer, Integer> firstEdits(MethodInfo method, BitSet blocks, BitSet edited) {
        Map<Integer, Integer> first = new HashMap<>();
        int start = 0;
        for (int block : blocks.stream().toArray()) {
            int end = start + method.blocks().get(block).operations().length();
            int edit = edited.nextSetBit(start);
            if (edit >= 0 && edit < end) {
                first.put(block, edit - start);
            }
            start = end;
        }
        return first;
    }

    /** The positions of the first sequence that a longest common subsequence leaves out. */
    private static BitSet unaligned(String mine, String others) {
        int shorter = Math.min(mine.length(), others.length());
        int head = 0;
        while (head < shorter && mine.charAt(head) == others.charAt(head)) {
            head++;
        }
        int rows = mine.length() - head;
        int columns = others.length() - head;
        while (rows > 0 && columns > 0 && mine.charAt(head + rows - 1) == others.charAt(head + columns - 1)) {
            rows--;
            columns--;
        }
        BitSet edited = new BitSet();
        edited.set(head, head + rows);
        if ((long) rows * columns > MOST_PAIRS) {
            return edited;
        }
        int[][] common = new int[rows + 1][columns + 1];
        for (int i = rows - 1; i >= 0; i--) {
            for (int j = columns - 1; j >= 0; j--) {
                common[i][j] = mine.charAt(head + i) == others.charAt(head + j)
                        ? common[i + 1][j + 1] + 1
                        : Math.max(common[i + 1][j], common[i][j + 1]);
            }
        }
        int i = 0;
        int j = 0;
        while (i < rows && j < columns) {
            if (mine.charAt(head + i) == others.charAt(head + j)) {
                edited.clear(head + i);
                i++;
                j++;
            } else if (common[i + 1][j] >= common[i][j + 1]) {
                i++;
            } else {
                j++;
            }
        }
        return edited;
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
}
