package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.Ranges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A node, its largest child, that one's largest, and so on, as a sequence of levels. Deleting a level leaves what is
 * inside it, so {@code [[[[1]]]]} ten thousand deep costs a few runs and not one for each level.
 */
record NestedLevels(List<SyntaxNode> chain) {
    /** Finding a level may read all that is inside it, so one chain is kept short. */
    private static final int LONGEST = 4096;

    private static final int WIDEST = 64;

    static NestedLevels from(SyntaxNode outer) {
        List<SyntaxNode> chain = new ArrayList<>(List.of(outer));
        for (SyntaxNode node = outer; chain.size() <= LONGEST; chain.add(node)) {
            List<List<SyntaxNode>> groups = node.children().get();
            if (groups.isEmpty() || groups.stream().anyMatch(siblings -> siblings.size() > WIDEST)) {
                break;
            }
            node = groups.stream()
                    .flatMap(List::stream)
                    .max(Comparator.comparingInt(SyntaxNode::length))
                    .orElseThrow();
        }
        return new NestedLevels(chain);
    }

    int levels() {
        return chain.size() - 1;
    }

    Ranges bytesOf(Ranges levels) {
        var bytes = new Ranges.Builder();
        for (int run = 0; run < levels.runs(); run++) {
            bytes.add(
                    chain.get(levels.from(run)).from(),
                    chain.get(levels.to(run)).from());
        }
        for (int run = levels.runs() - 1; run >= 0; run--) {
            bytes.add(
                    chain.get(levels.to(run)).to(), chain.get(levels.from(run)).to());
        }
        return bytes.build();
    }
}
