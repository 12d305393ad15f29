package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import java.util.List;

/** What can fail a run. */
enum FailOn {
    DIFFERS,
    /** What {@code check} calls the same. */
    FAILS,
    SLOWER,
    REMOVED,
    SKIPPED,
    UNREACHED,
    UNPROVED,
    SURVIVED,
    /** What {@code mutate} calls incomplete. */
    UNDECIDED,
    /** No finding, so it has an exit code of its own. */
    INCOMPLETE;

    static final List<FailOn> DEFAULT = List.of(DIFFERS, SLOWER, INCOMPLETE);

    static final List<FailOn> OF_MUTANTS = List.of(SURVIVED, UNREACHED, UNDECIDED, INCOMPLETE);

    static int exitCode(List<FailOn> listed, Report report) {
        return exitCode(listed.stream().filter(what -> what.isIn(report)).toList());
    }

    static int exitCode(List<FailOn> listed, MutationReport report) {
        return exitCode(listed.stream()
                .map(what -> what == UNDECIDED ? INCOMPLETE : what)
                .filter(what -> !report.with(what.ofMutant()).isEmpty())
                .toList());
    }

    private MutantVerdict ofMutant() {
        return this == INCOMPLETE ? MutantVerdict.UNDECIDED : MutantVerdict.valueOf(name());
    }

    private static int exitCode(List<FailOn> met) {
        if (met.isEmpty()) {
            return Exit.OK;
        }
        return met.stream().allMatch(INCOMPLETE::equals) ? Exit.INCOMPLETE : Exit.FINDING;
    }

    boolean isIn(Report report) {
        return switch (this) {
            case DIFFERS, FAILS ->
                has(report, Verdict.DIFFERS) || !report.owingProof().isEmpty();
            case SURVIVED, UNDECIDED -> false;
            case SLOWER -> has(report, Verdict.SLOWER);
            case REMOVED -> !report.gone().isEmpty();
            case SKIPPED -> has(report, Verdict.SKIPPED);
            case UNREACHED -> !report.unreached().isEmpty();
            case INCOMPLETE -> !report.completeness().isComplete();
            case UNPROVED ->
                has(report, Verdict.DIFFERS)
                        || has(report, Verdict.SLOWER)
                        || has(report, Verdict.TESTED)
                        || has(report, Verdict.SKIPPED)
                        || has(report, Verdict.DECLARED);
        };
    }

    private static boolean has(Report report, Verdict verdict) {
        return !report.with(verdict).isEmpty();
    }
}
