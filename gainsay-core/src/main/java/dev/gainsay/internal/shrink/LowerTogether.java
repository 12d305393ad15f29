package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.stream.IntStream;

/**
 * Lowers equal values together, and numbers that are near each other by the same amount.
 *
 * <p>When two must be one apart, {@code (5000, 5001)} could only creep down in turns. Together they fall at once.
 */
final class LowerTogether implements Pass {
    private static final int NEAR = 16;

    @Override
    public void run(ShrinkGate gate) {
        for (int i = 0; i < gate.best().size(); i++) {
            if (Values.isReducible(gate.best(), i)) {
                lowerEqual(gate, i);
            }
            if (Values.isReducible(gate.best(), i) && gate.best().kind(i) == Kind.INTEGER) {
                lowerNear(gate, i);
            }
        }
    }

    private static void lowerEqual(ShrinkGate gate, int index) {
        gate.noteLook();
        Choices best = gate.best();
        int[] equal = IntStream.range(0, best.size())
                .filter(i -> best.kind(i) == best.kind(index) && best.value(i) == best.value(index))
                .toArray();
        if (equal.length > 1 && equal[0] == index) {
            Values.lower(gate, equal);
        }
    }

    private static void lowerNear(ShrinkGate gate, int index) {
        Choices best = gate.best();
        long value = best.value(index);
        int[] near = IntStream.of(Values.reducible(best))
                .filter(i -> best.kind(i) == Kind.INTEGER
                        && (best.value(i) < 0) == (value < 0)
                        && Math.abs(best.value(i) - value) <= NEAR)
                .toArray();
        if (near[0] != index || IntStream.of(near).allMatch(i -> best.value(i) == value)) {
            return;
        }
        long sign = value < 0 ? -1 : 1;
        long room = IntStream.of(near)
                .mapToLong(i -> (best.value(i) - best.simplest(i)) * sign)
                .min()
                .orElseThrow();
        if (Long.compareUnsigned(room, 2) > 0) {
            MagnitudeSearch.lower(room, left -> gate.ask(best.with(near, i -> best.value(i) - sign * (room - left))));
        }
    }
}
