package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.Set;

/** Lowers a letter together with its other case: {@code ("Q", "q")} becomes {@code ("a", "A")}. */
final class LowerBothCases implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        Pairs.each(gate, Set.of(Kind.CODE_POINT), (first, second) -> {
            Choices best = gate.best();
            int a = (int) best.value(first);
            int b = (int) best.value(second);
            if (a != b
                    && Character.toLowerCase(a) == Character.toLowerCase(b)
                    && !gate.offer(best.with(first, 'a').with(second, 'A'))) {
                gate.offer(best.with(first, 'A').with(second, 'a'));
            }
        });
    }
}
