package dev.gainsay.worker.internal.trial;

import dev.gainsay.worker.internal.observe.Observer.Reach;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.run.Runner;

/**
 * Decides which inputs of a search get a whole look. Small results get one every time. Large ones get one so seldom
 * that it takes about a tenth of the search, starting with the first.
 */
final class LookBudget {
    private static final int PER_INPUT = 4;
    private static final int NANOS_PER_UNIT = 5_000;
    private static final int SHARES = 10;
    private static final int LEAST_TIMED = 500;
    private static final int MOST_SAVED = 2_000;
    /** Shrinking and checking a finding look whole whatever it costs, which must not blind the search for long. */
    private static final int MOST_OWED = 300_000;

    private long balance = MOST_SAVED;

    boolean affordsWholeLook() {
        balance = Math.min(MOST_SAVED, balance + PER_INPUT);
        return balance > 0;
    }

    /** For an input that is likelier than the rest to differ. It runs up a debt, which those then wait for. */
    boolean affordsUrgentLook() {
        return balance > -MOST_OWED / 2;
    }

    /** Slow inputs earn more than fast ones. */
    void earn(long nanos) {
        balance += nanos / NANOS_PER_UNIT;
    }

    Runner charging(Runner runner) {
        return request -> {
            long start = System.nanoTime();
            RunResult run = runner.run(request);
            charge(run.reach(), System.nanoTime() - start);
            return run;
        };
    }

    /**
     * A look that ran into a limit is charged by its time. Getters that make a new object each, as a JSON mapper's do,
     * are so slow that such a look would earn more than its count of values costs.
     */
    void charge(Reach reach, long nanos) {
        long cost = reach.cut() && reach.effort() > LEAST_TIMED
                ? Math.max(reach.effort(), SHARES * nanos / NANOS_PER_UNIT)
                : reach.effort();
        long floor = Math.min(balance, -Math.max(MOST_OWED, 2 * cost));
        balance = Math.max(floor, balance - cost);
    }
}
