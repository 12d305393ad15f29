package dev.gainsay.internal.shrink;

import dev.gainsay.internal.delete.Parts;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Span;
import java.util.BitSet;
import java.util.List;

/** The elements of one sequence of the best tape, as parts to delete. */
record Elements(ShrinkGate gate, int sequence) implements Parts {
    @Override
    public int size() {
        return gate.outline().elements(sequence).size();
    }

    @Override
    public boolean delete(int from, int to) {
        List<Span> elements = gate.outline().elements(sequence);
        int required = required(gate.best(), elements);
        int count = Math.min(to - from, elements.size() - required);
        return count > 0
                && gate.offerWithin(sequence, gate.best().without(choicesOf(elements.subList(to - count, to))));
    }

    /** How many elements the sequence's least size demands. */
    static int required(Choices choices, List<Span> elements) {
        int count = 0;
        while (count < elements.size() && choices.min(elements.get(count).start()) == 1) {
            count++;
        }
        return count;
    }

    static BitSet choicesOf(List<Span> spans) {
        BitSet choices = new BitSet();
        spans.forEach(span -> choices.set(span.start(), span.end()));
        return choices;
    }
}
