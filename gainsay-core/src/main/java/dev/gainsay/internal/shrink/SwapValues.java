package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Simplicity;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Puts the simpler of two values first, wherever they are: {@code (1, 0)} becomes {@code (0, 1)}. Where values repeat,
 * it also swaps them throughout: {@code [1, 0, 1]} becomes {@code [0, 1, 0]}.
 */
final class SwapValues implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        Pairs.each(gate, Set.of(Kind.INTEGER, Kind.FLOAT, Kind.CODE_POINT, Kind.PICK), (first, second) -> {
            Choices best = gate.best();
            Kind kind = best.kind(first);
            long a = best.value(first);
            long b = best.value(second);
            if (Simplicity.compare(kind, b, a) < 0
                    && !gate.offer(best.with(first, b).with(second, a))) {
                int[] all = IntStream.range(0, best.size())
                        .filter(i -> best.kind(i) == kind && (best.value(i) == a || best.value(i) == b))
                        .toArray();
                Choices renamed = best.with(all, i -> best.value(i) == a ? b : a);
                if (renamed.isSimplerThan(best)) {
                    gate.offer(renamed);
                }
            }
        });
    }
}
