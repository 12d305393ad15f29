package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Span;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Replaces a value by one of its own sort from inside it: {@code 1 + (2 / 0)} becomes {@code 2 / 0}. */
final class PromoteDescendants implements Pass {
    /** How many descendants of one span are tried, the nearest first. */
    private static final int TRIED = 12;

    @Override
    public void run(ShrinkGate gate) {
        int span = 1;
        while (span < gate.outline().size()) {
            if (!promote(gate, span)) {
                span++;
            }
        }
    }

    private static boolean promote(ShrinkGate gate, int index) {
        SpanTree outline = gate.outline();
        Span outer = outline.span(index);
        if (outer.label() == Span.ELEMENT || outline.isSequence(index)) {
            return false;
        }
        return IntStream.range(index + 1, outline.after(index))
                .filter(inner -> outline.span(inner).label() == outer.label()
                        && outline.span(inner).length() < outer.length())
                .boxed()
                .sorted(Comparator.comparingInt(inner -> outline.span(inner).depth()))
                .limit(TRIED)
                .toList()
                .stream()
                .anyMatch(inner -> gate.transplant(inner, index));
    }
}
