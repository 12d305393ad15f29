package dev.gainsay.internal.shrink;

import dev.gainsay.internal.delete.Deletion;
import dev.gainsay.internal.tape.Span;
import java.util.BitSet;
import java.util.List;

/**
 * Deletes elements that can only go together: any run of neighbours, and any two of a short sequence.
 *
 * <p>If brackets must balance, no one character of {@code "(x)"} can go. Its two ends can.
 */
final class DeleteRuns implements Pass {
    private static final int EVERY_RUN_UP_TO = 20;
    private static final int EVERY_PAIR_UP_TO = 12;

    @Override
    public void run(ShrinkGate gate) {
        for (int span = 0; span < gate.outline().size(); span++) {
            Elements elements = new Elements(gate, span);
            Deletion.byWindows(elements, elements.size() <= EVERY_RUN_UP_TO ? EVERY_RUN_UP_TO : 4);
            if (elements.size() <= EVERY_PAIR_UP_TO) {
                deletePair(gate, span);
            }
        }
    }

    private static void deletePair(ShrinkGate gate, int sequence) {
        List<Span> elements = gate.outline().elements(sequence);
        for (int i = 0; i < elements.size(); i++) {
            for (int j = i + 2; j < elements.size(); j++) {
                BitSet pair = Elements.choicesOf(List.of(elements.get(i), elements.get(j)));
                if (gate.offerWithin(sequence, gate.best().without(pair))) {
                    return;
                }
            }
        }
    }
}
