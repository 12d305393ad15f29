package dev.gainsay.internal.shrink;

import dev.gainsay.internal.delete.Deletion;
import dev.gainsay.internal.delete.Parts;
import dev.gainsay.internal.tape.Choices;
import java.util.Arrays;

/** Sets many values to their simplest at once, so that a long text becomes {@code "aaaa…"} in few steps. */
final class ResetValues implements Pass {
    @Override
    public boolean bisects() {
        return true;
    }

    @Override
    public void run(ShrinkGate gate) {
        Deletion.byHalves(new Unreset(gate));
    }

    private record Unreset(ShrinkGate gate) implements Parts {
        @Override
        public int size() {
            return Values.reducible(gate.best()).length;
        }

        @Override
        public boolean delete(int from, int to) {
            Choices best = gate.best();
            return gate.offer(best.with(Arrays.copyOfRange(Values.reducible(best), from, to), best::simplest));
        }
    }
}
