package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;

/**
 * Adds a large number to the next one, before either is searched for bit by bit.
 *
 * <p>When only the sum matters, {@code [4000, -3100, 57]} becomes {@code [0, 0, 957]}.
 */
final class MergeNumbers implements Pass {
    private static final int LARGE = 64;

    @Override
    public void run(ShrinkGate gate) {
        int earlier = -1;
        for (int i = 0; i < gate.best().size(); i++) {
            Choices best = gate.best();
            if (best.kind(i) != Kind.INTEGER || !Values.isReducible(best, i)) {
                continue;
            }
            long amount = earlier < 0 ? 0 : best.value(earlier) - best.simplest(earlier);
            if (amount > LARGE || amount < -LARGE) {
                long sum = ShiftBetweenNumbers.wrap(best.value(i) + amount, best.min(i), best.max(i));
                gate.offer(best.with(earlier, best.simplest(earlier)).with(i, sum));
            }
            earlier = i;
        }
    }
}
