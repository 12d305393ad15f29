package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Span;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Replaces a value by one of its own sort from inside it: {@code 1 + (2 / 0)} becomes {@code 2 / 0}. */
final class PromoteDescendants implements Pass {
    /** How many descendants of one span are tried, the nearest first. */
    private static final int TRIED = 12;

    @Override
    public void run(Gate gate) {
        int span = 1;
        while (span < gate.outline().size()) {
            if (!promote(gate, span)) {
                span++;
            }
        }
    }

    private static boolean promote(Gate gate, int index) {
        Outline outline = gate.outline();
        Span outer = outline.span(index);
        if (outer.label() == Span.ELEMENT || outline.isSequence(index)) {
            return false;
        }
        List<Span> descendants = IntStream.range(index + 1, outline.after(index))
                .mapToObj(outline::span)
                .filter(inner -> inner.label() == outer.label() && inner.length() < outer.length())
                .sorted(Comparator.comparingInt(Span::depth))
                .limit(TRIED)
                .toList();
        for (Span inner : descendants) {
            if (gate.replace(index, gate.best().slice(inner))) {
                return true;
            }
        }
        return false;
    }
}
