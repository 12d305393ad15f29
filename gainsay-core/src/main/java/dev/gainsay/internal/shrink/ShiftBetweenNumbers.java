package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * Moves an amount from one number to a later one, or takes it from both.
 *
 * <p>When only the sum matters, as in {@code a + b > 100}, neither of {@code (40, 61)} can fall alone. Together they
 * reach {@code (0, 101)}. A sum that leaves the later one's range wraps around, as Java's does.
 */
final class ShiftBetweenNumbers implements Pass {
    /** Of a number this near its simplest, it is enough to try to move all, or 1. */
    private static final int SMALL = 16;

    @Override
    public void run(ShrinkGate gate) {
        Pairs.each(gate, Set.of(Kind.INTEGER), (first, second) -> {
            if (!shift(gate, first, second, 1)) {
                shift(gate, first, second, -1);
            }
        });
        Pairs.each(gate, Set.of(Kind.FLOAT), (first, second) -> {
            Choices best = gate.best();
            double sum = real(best.value(second)) + real(best.value(first)) - real(best.simplest(first));
            gate.offer(best.with(first, best.simplest(first)).with(second, Double.doubleToLongBits(sum)));
        });
    }

    private static boolean shift(ShrinkGate gate, int first, int second, int direction) {
        Choices best = gate.best();
        long origin = best.simplest(first);
        long sign = best.value(first) < 0 ? -1 : 1;
        long distance = (best.value(first) - origin) * sign;
        LongFunction<ShrinkGate.Reply> leave = left -> {
            long other =
                    wrap(best.value(second) + direction * sign * (distance - left), best.min(second), best.max(second));
            return gate.ask(best.with(first, origin + sign * left).with(second, other));
        };
        if (!leave.apply(0).accepted() && Long.compareUnsigned(distance, 1) > 0) {
            ShrinkGate.Reply step = leave.apply(distance - 1);
            if (step.accepted() || step.discarded() || Long.compareUnsigned(distance, SMALL) > 0) {
                MagnitudeSearch.lower(step.accepted() ? distance - 1 : distance, leave);
            }
        }
        return !gate.best().equals(best);
    }

    static long wrap(long value, long min, long max) {
        long count = max - min + 1;
        return count <= 0 ? value : min + Math.floorMod(value - min, count);
    }

    private static double real(long bits) {
        return Double.longBitsToDouble(bits);
    }
}
