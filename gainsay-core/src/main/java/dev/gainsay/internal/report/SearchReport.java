package dev.gainsay.internal.report;

import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.search.Finding;
import dev.gainsay.internal.search.Findings;
import dev.gainsay.internal.search.Tally;
import dev.gainsay.internal.trial.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What a search found, for a person to read. Each door words the advice in its own terms. */
public final class SearchReport {
    private static final int FRAMES = 5;

    private final Findings findings;
    private final UnaryOperator<String> pin;
    private final String replay;

    /**
     * A report that says how to come by a failure again.
     *
     * @param pin turns the body of a method that returns an input into the line that pins it
     * @param replay how to repeat the search
     */
    public SearchReport(Findings findings, UnaryOperator<String> pin, String replay) {
        this.findings = findings;
        this.pin = pin;
        this.replay = replay;
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String one, String many) {
        return number(count) + " " + (count == 1 ? one : many);
    }

    /** Whether a pass has more to say than that it passed. */
    public boolean isInformative() {
        Tally tally = findings.tally();
        return findings.proved()
                || !findings.remarks().isEmpty()
                || !tally.labels().isEmpty()
                || !tally.required().isEmpty()
                || !tally.tables().isEmpty()
                || tally.discarded() * 4 > findings.tries();
    }

    /** What a property that did not pass throws. Its cause is the user's exception, and it has no frames of Gainsay's. */
    public AssertionError error() {
        List<Finding> failures = findings.failures();
        AssertionError error = new AssertionError(
                toString(), failures.isEmpty() ? null : failures.get(0).thrown());
        failures.stream().skip(1).map(Finding::thrown).forEach(error::addSuppressed);
        Frames.trim(error);
        return error;
    }

    @Override
    public String toString() {
        List<String> out = new ArrayList<>();
        List<Finding> failures = findings.failures();
        String tries = count(findings.tries(), "try", "tries");
        if (findings.end() == Findings.End.PASSED) {
            out.add(
                    findings.exhausted()
                            ? "Passed for every possible input, in " + tries + "."
                            : findings.proved()
                                    ? "Proved for every input, assuming that " + findings.why() + "."
                                    : "Passed " + tries + ".");
            out.addAll(findings.remarks().lines().toList());
        } else if (failures.isEmpty()) {
            out.add(findings.why());
        }
        for (int i = 0; i < failures.size(); i++) {
            write(
                    failures.get(i),
                    failures.size() == 1 ? "" : "Failure " + (i + 1) + " of " + failures.size() + ". ",
                    out);
        }
        if (failures.isEmpty()) {
            List<String> distribution = new ArrayList<>();
            Distribution.write(findings, distribution);
            distribution.forEach(line -> out.add(InertText.line(line)));
            out.add("");
        }
        if (!Double.isNaN(findings.bestScore())) {
            out.add("The highest score of a passing try was " + findings.bestScore() + ".");
        }
        if (findings.end() != Findings.End.PASSED) {
            out.add("After " + tries + ". To repeat them: " + replay);
        }
        return String.join("\n", out)
                .lines()
                .map(InertText::line)
                .collect(Collectors.joining("\n"))
                .stripTrailing();
    }

    private void write(Finding failure, String ordinal, List<String> out) {
        out.add(ordinal
                + switch (failure.nature()) {
                    case SHRUNK ->
                        failure.draws().isEmpty() && !failure.threads().isEmpty()
                                ? "Fails on this schedule:"
                                : "Fails for this input:";
                    case PARTLY_SHRUNK -> "Fails for this input, which there was no time to shrink further:";
                    case IN_GENERATOR ->
                        failure.draws().isEmpty() ? "A generator threw:" : "A generator threw, after these draws:";
                    case EXAMPLE -> "Fails for this pinned input:";
                    case FLAKY ->
                        "Flaky: this input does not fail in the same way each time. Look for state that outlives a try (such as a field of the test), a clock or randomness.";
                    case STUCK -> "Did not finish for this input:";
                });
        Input input = new Input(failure.draws());
        out.add("");
        input.lines().forEach(line -> out.add("    " + line));
        if (!failure.draws().isEmpty()) {
            out.add("");
        }
        if (!failure.threads().isEmpty()) {
            out.add(failure.threads().indent(4));
        }
        out.add(ValueExprs.text(failure.thrown()).strip());
        Frames.ofUser(failure.thrown()).stream().limit(FRAMES).forEach(frame -> out.add("    at " + frame));
        out.add("");
        if (failure.threads().isEmpty()
                && failure.nature() != Finding.Nature.EXAMPLE
                && failure.nature() != Finding.Nature.IN_GENERATOR) {
            input.asMethodBody()
                    .map(pin)
                    .ifPresent(line -> out.addAll(List.of("To pin this input:", "", "    " + line, "")));
        }
    }
}
