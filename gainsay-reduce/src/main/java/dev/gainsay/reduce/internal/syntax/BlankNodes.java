package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.reduce.internal.text.ByteSlices;
import dev.gainsay.reduce.internal.text.Unit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * Replaces a node that cannot go by {@code 0} or {@code ;}. Once {@code read(file, size)} is {@code read(0, size)}, the
 * declaration of {@code file} can be deleted.
 */
final class BlankNodes {
    private BlankNodes() {}

    static void below(SyntaxNode root, CandidateTester<ByteSlices> trials, Parsed parsed) {
        List<Edit> blanks = new ArrayList<>();
        for (SyntaxNode node : root.fromTheEnd()) {
            // A letter may become 0, but nothing becomes a letter, so this ends.
            if (node.length() > 1 || (node.length() == 1 && Character.isLetter(parsed.bytes[node.from()]))) {
                if (parsed.bytes[node.to() - 1] == '}') {
                    blanks.add(new Edit(node.from(), node.to(), ";"));
                } else if (node.from() == 0 || !Unit.isWord(parsed.bytes[node.from() - 1])) {
                    blanks.add(new Edit(node.from(), node.to(), "0"));
                }
            }
        }
        for (int next = 0, untouched = parsed.bytes.length; ; ) {
            int end = untouched;
            byte[] bytes = trials.best().bytes();
            Iterator<Edit> rest = blanks.subList(next, blanks.size()).stream()
                    .filter(blank -> blank.to() <= end)
                    .iterator();
            Optional<Edit> taken = trials.first(rest, blank -> parsed.ifWellFormed(Edit.apply(bytes, List.of(blank))));
            if (taken.isEmpty()) {
                return;
            }
            next = blanks.indexOf(taken.get());
            untouched = taken.get().from();
        }
    }
}
