package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * Lowers two numbers along the line through them, when one is a multiple of the other, give or take.
 *
 * <p>If {@code b == 3 * a + 7} must hold, {@code (1000, 3007)} falls by one and three at a time to {@code (0, 7)}.
 */
final class LowerInProportion implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        Pairs.each(gate, Set.of(Kind.INTEGER), (first, second) -> {
            if (!lower(gate, first, second)) {
                lower(gate, second, first);
            }
        });
    }

    private static boolean lower(ShrinkGate gate, int small, int large) {
        Choices best = gate.best();
        long a = best.value(small);
        long b = best.value(large);
        long sign = a < 0 ? -1 : 1;
        long distance = (a - best.simplest(small)) * sign;
        long ratio = distance < 2 ? 0 : Math.round((double) b / a);
        for (long slope : Math.abs(ratio) < 2 ? new long[0] : new long[] {ratio, ratio - 1, ratio + 1}) {
            LongFunction<ShrinkGate.Reply> leave = left -> {
                long fall = sign * (distance - left);
                return gate.ask(best.with(small, a - fall).with(large, b - slope * fall));
            };
            if (leave.apply(distance - 1).accepted()) {
                MagnitudeSearch.lower(distance - 1, leave);
                return true;
            }
        }
        return false;
    }
}
