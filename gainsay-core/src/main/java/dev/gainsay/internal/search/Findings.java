package dev.gainsay.internal.search;

import dev.gainsay.internal.trial.Drawn;
import java.util.List;
import java.util.Map;

/**
 * What a search came to.
 *
 * @param exhausted whether every input was tried
 * @param tries how many trials passed or failed before any shrinking
 * @param failures simplest first
 * @param examples for each label, the simplest passing input
 * @param why for an end other than a pass or a failure, a sentence that explains it; for a proof, what it assumed
 * @param remarks what a pass rests on besides its tries, or empty
 */
public record Findings(
        End end,
        boolean exhausted,
        long tries,
        long seed,
        LabelCounts tally,
        List<Finding> failures,
        Map<String, List<Drawn>> examples,
        double bestScore,
        String why,
        String remarks) {
    public boolean proved() {
        return end == End.PASSED && !why.isEmpty();
    }

    /** The public {@code Status}, name for name. */
    public enum End {
        PASSED,
        FAILED,
        GAVE_UP,
        INSUFFICIENT_COVERAGE,
        FLAKY,
        UNDECIDED
    }
}
