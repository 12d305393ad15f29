package dev.gainsay.internal.shrink;

/**
 * Bounds the work on an input that must stay large, such as a set that fails only with 2,000 elements. Most passes
 * offer a few candidates for each choice, and each candidate costs as much as the input is long.
 *
 * <p>Work is counted in choices offered and not in time, so a seed always gives the same result. An input of a hundred
 * choices or so never meets either bound.
 */
final class ShrinkBudget {
    /** Unwinds a pass that has had its share of refusals in a row. */
    static final class Stalled extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Stalled() {
            super(null, null, false, false);
        }
    }

    private static final long IN_VAIN = 300_000;
    private static final long PATIENTLY_IN_VAIN = 20_000_000;

    /** No input counts as longer, so that even the longest gets enough candidates to be bisected. */
    private static final int LONGEST = 50_000;

    private static final int LEAST_REFUSALS = 32;

    /** What may be spent, even on steps that succeed, without the input getting a tenth shorter. */
    private static final long WITHOUT_SHORTENING = 100_000_000;

    private long inVain = IN_VAIN;
    private int refusals;
    private long spent;
    private int shortened = Integer.MAX_VALUE;

    /** Starts a pass. A patient one stalls much later. */
    void start(boolean patient) {
        inVain = patient ? PATIENTLY_IN_VAIN : IN_VAIN;
        refusals = 0;
    }

    /** Counts a candidate for an input of so many choices. */
    void spend(int size) {
        if (size < shortened - shortened / 10) {
            shortened = size;
            spent = 0;
        }
        int cost = Math.min(size, LONGEST);
        spent += cost;
        if (spent > WITHOUT_SHORTENING) {
            throw new ShrinkGate.Closed();
        } else if (++refusals > LEAST_REFUSALS && (long) refusals * cost > inVain) {
            throw new Stalled();
        }
    }

    void noteProgress() {
        refusals = 0;
    }
}
