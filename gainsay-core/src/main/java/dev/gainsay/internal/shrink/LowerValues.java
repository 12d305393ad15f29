package dev.gainsay.internal.shrink;

/** Lowers each number and character alone: if {@code n < 8} is claimed, 5000 becomes 8. */
final class LowerValues implements Pass {
    @Override
    public void run(Gate gate) {
        for (int i = 0; i < gate.best().size(); i++) {
            if (Values.isReducible(gate.best(), i)) {
                Values.lower(gate, new int[] {i});
            }
        }
    }
}
