package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.List;

/** Moves elements on to the next sequence, when only their total matters: {@code ([0], [0])} to {@code ([], [0, 0])}. */
final class MoveElements implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int span = 1; span < gate.outline().size(); span++) {
            boolean more = gate.outline().isSequence(span) && !move(gate, span, Integer.MAX_VALUE);
            while (more) {
                more = move(gate, span, 1);
            }
        }
    }

    private static boolean move(ShrinkGate gate, int sequence, int most) {
        SpanTree outline = gate.outline();
        List<Span> elements = outline.elements(sequence);
        if (elements.isEmpty()) {
            return false;
        }
        int start = elements.get(Math.max(0, elements.size() - most)).start();
        int end = elements.get(elements.size() - 1).end();
        for (int i = outline.after(sequence); i < outline.size(); i++) {
            Span next = outline.span(i);
            if (next.label() == outline.span(sequence).label()) {
                Choices best = gate.best();
                return gate.offer(best.splice(next.start(), next.start(), best.slice(start, end))
                        .splice(start, end, Choices.NONE));
            }
        }
        return false;
    }
}
