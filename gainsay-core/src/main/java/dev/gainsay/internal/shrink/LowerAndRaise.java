package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Simplicity;
import java.util.Set;

/**
 * Lowers one number while a later one grows to make up for it.
 *
 * <p>If {@code a * b > 100} fails, {@code (10, 11)} is stuck until {@code b} is large. Then it reaches {@code (1,
 * 101)}.
 */
final class LowerAndRaise implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        Pairs.each(gate, Set.of(Kind.INTEGER), (first, second) -> {
            Choices best = gate.best();
            long a = best.value(first);
            long b = best.value(second);
            long sign = a < 0 ? -1 : 1;
            long origin = best.simplest(first);
            long[][] trades = {
                {-a, -b},
                {origin + sign, a * b},
                {origin, best.max(second)},
                {origin + sign, best.max(second)},
                {a / 2, 2 * b + sign},
                {a - sign, 2 * b}
            };
            for (long[] trade : trades) {
                if (Simplicity.compare(Kind.INTEGER, trade[0], a) < 0
                        && Values.fits(best, first, trade[0])
                        && Values.fits(best, second, trade[1])
                        && gate.offer(best.with(first, trade[0]).with(second, trade[1]))) {
                    return;
                }
            }
        });
    }
}
