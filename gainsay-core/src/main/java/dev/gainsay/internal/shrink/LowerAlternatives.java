package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Span;

/**
 * Picks an earlier alternative, with the same contents or the simplest.
 *
 * <p>The divisor {@code 0 / 1} is zero and {@code 0 + 1} is not, but {@code 0 + 0} is.
 */
final class LowerAlternatives implements Pass {
    private static final int EVERY_ONE_UP_TO = 16;

    @Override
    public void run(ShrinkGate gate) {
        for (int i = 0; i < gate.best().size(); i++) {
            Kind kind = gate.best().kind(i);
            if ((kind == Kind.PICK || kind == Kind.BOOLEAN)
                    && gate.best().value(i) > gate.best().min(i)) {
                lower(gate, i);
            }
        }
    }

    private static void lower(ShrinkGate gate, int index) {
        int around = gate.outline().around(index, index + 1);
        Span span = gate.outline().span(around);
        if (span.label() == Span.ELEMENT && span.start() == index) {
            return;
        }
        long current = gate.best().value(index);
        for (long value = 0; value < Math.min(current, EVERY_ONE_UP_TO); value++) {
            if (gate.set(index, value).accepted()
                    || gate.replace(around, gate.best().with(index, value).slice(span.start(), index + 1))) {
                return;
            }
        }
        MagnitudeSearch.bisect(
                EVERY_ONE_UP_TO - 1,
                Math.max(current, EVERY_ONE_UP_TO),
                value -> Values.set(gate, new int[] {index}, value));
    }
}
