package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Simplicity;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * Lowers values whose failures are scattered, where bisection is stuck.
 *
 * <p>If only numbers that end in 7 fail, 1237 falls in steps of ten to 7.
 */
final class LowerUnevenly implements Pass {
    private static final int SMALL = 10;
    private static final long[] STRIDES = {2, 3, 4, 5, 6, 7, 8, 10, 16, 100, 256, 1000};

    @Override
    public void run(ShrinkGate gate) {
        for (int i = 0; i < gate.best().size(); i++) {
            if (Values.isReducible(gate.best(), i)) {
                Choices best = gate.best();
                int index = i;
                int[] equal = IntStream.range(i, best.size())
                        .filter(j -> best.kind(j) == best.kind(index) && best.value(j) == best.value(index))
                        .toArray();
                if (!lower(gate, new int[] {i}) && equal.length > 1) {
                    lower(gate, equal);
                }
            }
        }
    }

    private static boolean lower(ShrinkGate gate, int[] indices) {
        Choices best = gate.best();
        long value = best.value(indices[0]);
        LongFunction<ShrinkGate.Reply> set = lower -> Values.set(gate, indices, lower);
        switch (best.kind(indices[0])) {
            case INTEGER -> lowerInteger(value, best.simplest(indices[0]), set);
            case CODE_POINT -> {
                int rank = Simplicity.rank((int) value);
                MagnitudeSearch.bisect(0, rank, lower -> set.apply(Simplicity.codePoint((int) lower)));
            }
            default -> {
                for (int whole = 2; whole <= SMALL; whole++) {
                    if (set.apply(Double.doubleToLongBits(whole)).accepted()) {
                        break;
                    }
                }
            }
        }
        return !gate.best().equals(best);
    }

    private static void lowerInteger(long value, long origin, LongFunction<ShrinkGate.Reply> set) {
        long sign = value < 0 ? -1 : 1;
        long distance = (value - origin) * sign;
        for (long small = 2; small <= SMALL; small++) {
            if (set.apply(origin + sign * small).accepted()) {
                return;
            }
        }
        for (long stride : STRIDES) {
            long steps = Long.divideUnsigned(distance, stride);
            LongFunction<ShrinkGate.Reply> stepsLeft = left -> set.apply(value - sign * stride * (steps - left));
            if (steps > 0 && stepsLeft.apply(steps - 1).accepted()) {
                MagnitudeSearch.lower(steps - 1, stepsLeft);
                return;
            }
        }
        if (distance < 0 || distance > 1000) {
            for (long bits = distance; bits != 0; bits -= Long.highestOneBit(bits)) {
                if (set.apply(value - sign * Long.highestOneBit(bits)).accepted()) {
                    return;
                }
            }
        }
    }
}
