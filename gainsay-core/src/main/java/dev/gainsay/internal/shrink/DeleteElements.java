package dev.gainsay.internal.shrink;

import dev.gainsay.internal.delete.Deletion;

/** Deletes elements of lists and texts, many at a time first: {@code [3, 900, 5, 1]} becomes {@code [900]}. */
final class DeleteElements implements Pass {
    @Override
    public boolean bisects() {
        return true;
    }

    @Override
    public void run(ShrinkGate gate) {
        for (int span = 0; span < gate.outline().size(); span++) {
            Deletion.byHalves(new Elements(gate, span));
        }
    }
}
