package dev.gainsay.internal.delete;

import org.jspecify.annotations.Nullable;

/**
 * Tries each half of a stretch alone. When neither will do, it keeps one half while reducing the other, then swaps.
 *
 * <p>Later stretches are finished first, so the positions of those that wait never move.
 */
record BalancedHalving(Stretch stretch, boolean triedUpper) implements Step {
    /** Parts that cannot all go, on a stack. */
    record Stretch(int from, int to, @Nullable Stretch waiting) {
        int middle() {
            return (from + to) >>> 1;
        }
    }

    static @Nullable Step start(int size) {
        return size == 1
                ? Halving.start(1, 1)
                : size == 0 ? null : new BalancedHalving(new Stretch(0, size, null), false);
    }

    private static @Nullable Step at(Stretch first) {
        Stretch stretch = first;
        while (stretch.to() - stretch.from() == 1) {
            Stretch waiting = stretch.waiting();
            if (waiting == null) {
                // A last part that stands alone has not been offered yet.
                return Halving.start(stretch.to(), 1);
            }
            stretch = waiting;
        }
        return new BalancedHalving(stretch, false);
    }

    @Override
    public Ranges cut() {
        return triedUpper ? Ranges.of(stretch.from(), stretch.middle()) : Ranges.of(stretch.middle(), stretch.to());
    }

    @Override
    public @Nullable Step refused() {
        if (!triedUpper) {
            return new BalancedHalving(stretch, true);
        }
        var lower = new Stretch(stretch.from(), stretch.middle(), stretch.waiting());
        return at(new Stretch(stretch.middle(), stretch.to(), lower));
    }

    @Override
    public @Nullable Step accepted(int size) {
        return at(new Stretch(stretch.from(), stretch.to() - cut().size(), stretch.waiting()));
    }
}
