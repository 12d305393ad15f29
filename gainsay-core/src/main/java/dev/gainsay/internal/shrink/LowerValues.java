package dev.gainsay.internal.shrink;

import java.util.BitSet;

/** Lowers each number and character alone: if {@code n < 8} is claimed, 5000 becomes 8. */
final class LowerValues implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        // A pass may stall among the elements of a long sequence, so what lies outside them goes first.
        BitSet inLong = new BitSet();
        for (int span = 0; span < gate.outline().size(); span++) {
            if (gate.outline().isLong(span)) {
                inLong.set(
                        gate.outline().span(span).start(),
                        gate.outline().span(span).end());
            }
        }
        for (boolean inside : new boolean[] {false, true}) {
            for (int i = 0; i < gate.best().size(); i++) {
                if (inLong.get(i) == inside && Values.isReducible(gate.best(), i)) {
                    Values.lower(gate, new int[] {i});
                }
            }
        }
    }
}
