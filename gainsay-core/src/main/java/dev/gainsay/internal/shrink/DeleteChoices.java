package dev.gainsay.internal.shrink;

import dev.gainsay.internal.delete.Deletion;
import dev.gainsay.internal.delete.Parts;
import dev.gainsay.internal.tape.Span;
import java.util.List;

/**
 * Deletes neighbouring draws that no sequence holds.
 *
 * <p>A loop that draws "go on?" and then a value leaves {@code true 0 true 7 false}, which becomes {@code true 7
 * false}.
 */
final class DeleteChoices implements Pass {
    private static final int WIDEST = 4;

    @Override
    public void run(ShrinkGate gate) {
        for (int span = 0; span < gate.outline().size(); span++) {
            if (!gate.outline().isSequence(span)) {
                Deletion.byWindows(new Pieces(gate, span), WIDEST);
            }
        }
    }

    private record Pieces(ShrinkGate gate, int span) implements Parts {
        @Override
        public int size() {
            return span < gate.outline().size() ? gate.outline().pieces(span).size() : 0;
        }

        @Override
        public boolean delete(int from, int to) {
            List<Span> pieces = gate.outline().pieces(span);
            return to < pieces.size()
                    && gate.offerWithin(span, gate.best().without(Elements.choicesOf(pieces.subList(from, to))));
        }
    }
}
