package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.internal.delete.Units;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Deletes children, with what separates them, from the largest nodes first: {@code [1, 2, 3]} becomes {@code [2]}. */
final class DeleteNodes {
    /** Which of the separators beside a run of siblings goes with it. The first that leaves good syntax is used. */
    private enum Separator {
        AFTER,
        BEFORE,
        NEITHER
    }

    private record Open(SyntaxNode node, int depth) {}

    /** A descent that has come this far may go on for thousands of levels. */
    private static final int DEEP = 24;

    private final CandidateTester<ByteSlices> trials;
    private final Algorithm algorithm;
    private final Parsed parsed;
    private Ranges kept;

    DeleteNodes(CandidateTester<ByteSlices> trials, Algorithm algorithm, Parsed parsed) {
        this.trials = trials;
        this.algorithm = algorithm;
        this.parsed = parsed;
        this.kept = parsed.all();
    }

    void below(SyntaxNode root) {
        Queue<Open> open = new PriorityQueue<>(
                Comparator.comparingInt((Open next) -> -next.node().length())
                        .thenComparingInt(next -> -next.node().from()));
        open.add(new Open(root, 0));
        while (!open.isEmpty()) {
            Open next = open.remove();
            if (next.depth() == DEEP && unnest(NestedLevels.from(next.node()))) {
                return;
            }
            for (List<SyntaxNode> siblings : next.node().children().get()) {
                int accepted = trials.accepted();
                Ranges left = trials.follow(
                        algorithm.start(siblings.size()),
                        new Units<>(siblings.size(), some -> keeping(siblings, some)));
                if (trials.accepted() > accepted) {
                    kept = trials.best().kept();
                }
                left.positions().forEach(index -> open.add(new Open(siblings.get(index), next.depth() + 1)));
            }
        }
    }

    /** Whether any level went, after which the tree is out of date. */
    private boolean unnest(NestedLevels nesting) {
        int levels = nesting.levels();
        var units = new Units<ByteSlices>(levels, left -> {
            Ranges candidate = kept.minus(nesting.bytesOf(Ranges.of(0, levels).minus(left)));
            return candidate.size() < trials.best().length() ? parsed.ifWellFormed(candidate) : null;
        });
        return levels >= DEEP && trials.follow(algorithm.start(levels), units).size() < levels;
    }

    private @Nullable ByteSlices keeping(List<SyntaxNode> siblings, Ranges left) {
        Ranges gone = Ranges.of(0, siblings.size()).minus(left);
        Ranges tried = kept;
        for (Separator separator : Separator.values()) {
            Ranges candidate = kept.minus(bytesOf(siblings, gone, separator));
            ByteSlices text = candidate.equals(tried) || candidate.equals(kept) ? null : parsed.ifWellFormed(candidate);
            if (text != null) {
                return text;
            }
            tried = candidate;
        }
        return null;
    }

    private static Ranges bytesOf(List<SyntaxNode> siblings, Ranges gone, Separator separator) {
        var bytes = new Ranges.Builder();
        for (int run = 0; run < gone.runs(); run++) {
            int first = gone.from(run);
            int end = gone.to(run);
            boolean after = separator == Separator.AFTER && end < siblings.size();
            boolean before = !after && separator != Separator.NEITHER && first > 0;
            bytes.add(
                    before ? siblings.get(first - 1).to() : siblings.get(first).from(),
                    after ? siblings.get(end).from() : siblings.get(end - 1).to());
        }
        return bytes.build();
    }
}
