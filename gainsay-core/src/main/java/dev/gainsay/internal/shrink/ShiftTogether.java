package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.stream.IntStream;

/**
 * Moves a number to its simplest value, and all later ones of its range by as much, even away from theirs.
 *
 * <p>If numbers must be 5 apart, {@code [-5, 0, 5]} becomes {@code [0, 5, 10]}.
 */
final class ShiftTogether implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (int span = 0; span < gate.outline().size(); span++) {
            if (span == SpanTree.ROOT || gate.outline().isSequence(span)) {
                shift(
                        gate,
                        gate.outline().span(span).start(),
                        gate.outline().span(span).end());
            }
        }
    }

    private static void shift(ShrinkGate gate, int start, int end) {
        Choices best = gate.best();
        int first = IntStream.range(start, end)
                .filter(i -> best.kind(i) == Kind.INTEGER && Values.isReducible(best, i))
                .findFirst()
                .orElse(end);
        int[] all = IntStream.range(first, end)
                .filter(i -> best.kind(i) == Kind.INTEGER && best.max(i) == best.max(first))
                .toArray();
        if (all.length > 1) {
            long amount = best.simplest(first) - best.value(first);
            Values.offer(gate, all, i -> best.value(i) + amount);
        }
    }
}
