package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;

/** What can count as a finding. */
enum FailOn {
    DIFFERS,
    /** What {@code check} calls the same. */
    FAILS,
    SLOWER,
    REMOVED,
    SKIPPED,
    UNREACHED,
    UNPROVED;

    boolean isIn(Report report) {
        return switch (this) {
            case DIFFERS, FAILS ->
                has(report, Verdict.DIFFERS) || !report.owingProof().isEmpty();
            case SLOWER -> has(report, Verdict.SLOWER);
            case REMOVED -> has(report, Verdict.REMOVED);
            case SKIPPED -> has(report, Verdict.SKIPPED);
            case UNREACHED -> !report.unreached().isEmpty();
            case UNPROVED ->
                has(report, Verdict.DIFFERS)
                        || has(report, Verdict.SLOWER)
                        || has(report, Verdict.TESTED)
                        || has(report, Verdict.SKIPPED);
        };
    }

    private static boolean has(Report report, Verdict verdict) {
        return !report.with(verdict).isEmpty();
    }
}
