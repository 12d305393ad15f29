package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.List;

/** Joins neighbouring inner sequences: {@code [[0, 1], [2]]} becomes {@code [[0, 1, 2]]}. */
final class JoinSequences implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int span = 0; span < gate.outline().size(); span++) {
            for (int position = gate.outline().elements(span).size() - 1; position > 0; position--) {
                List<Span> elements = gate.outline().elements(span);
                if (position < elements.size()) {
                    join(gate, elements.get(position - 1), elements.get(position));
                }
            }
        }
    }

    /** Deletes from where the first one's last sequence ends to where the second one's first sequence starts. */
    private static void join(ShrinkGate gate, Span first, Span second) {
        SpanTree outline = gate.outline();
        int ending = outline.around(first.end() - 1, first.end());
        if (!outline.isSequence(ending)) {
            return;
        }
        Span tail = outline.span(ending);
        for (int i = ending + 1; i < outline.size() && outline.span(i).start() < second.end(); i++) {
            Span head = outline.span(i);
            if (head.start() > second.start() && head.label() == tail.label() && head.depth() == tail.depth()) {
                gate.offer(gate.best().splice(first.end() - 1, head.start(), Choices.NONE));
                return;
            }
        }
    }
}
