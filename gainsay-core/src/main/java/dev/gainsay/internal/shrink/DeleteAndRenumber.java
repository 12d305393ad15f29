package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Deletes an element and lowers the numbers that may be positions after it.
 *
 * <p>In {@code [0, 2, 1]} the last two point at each other. Without the first they must become {@code [1, 0]}.
 */
final class DeleteAndRenumber implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int span = 0; span < gate.outline().size(); span++) {
            for (int position = gate.outline().elements(span).size() - 1; position >= 0; position--) {
                delete(gate, span, position);
            }
        }
    }

    private static void delete(ShrinkGate gate, int sequence, int position) {
        List<Span> elements = gate.outline().elements(sequence);
        if (position >= elements.size()) {
            return;
        }
        gate.noteLook();
        Choices best = gate.best();
        Span gone = elements.get(position);
        int end = gate.outline().span(sequence).end();
        int[] all = IntStream.range(0, best.size())
                .filter(i ->
                        best.kind(i) == Kind.INTEGER && best.value(i) > position && best.value(i) <= elements.size())
                .toArray();
        int[] later = IntStream.of(all).filter(i -> i >= end).toArray();
        int[] following = IntStream.range(gone.end(), end)
                .filter(i -> best.kind(i) == Kind.INTEGER
                        && best.min(i) == 0
                        && best.max(i) < elements.size()
                        && best.value(i) > 0)
                .toArray();
        for (int[] positions : List.of(all, later, following)) {
            Choices renumbered = best.with(positions, i -> best.value(i) - 1);
            if (positions.length > 0 && gate.offer(renumbered.splice(gone.start(), gone.end(), Choices.NONE))) {
                return;
            }
        }
    }
}
