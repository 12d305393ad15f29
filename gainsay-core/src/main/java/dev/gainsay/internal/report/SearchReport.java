package dev.gainsay.internal.report;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.search.Finding;
import dev.gainsay.internal.search.Findings;
import dev.gainsay.internal.search.LabelCounts;
import dev.gainsay.internal.trial.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What a search found, for a person to read. Each door words the advice in its own terms. */
public final class SearchReport {
    private static final int FRAMES = 5;

    /** An input whose pin is longer than this is printed once, as the pin. */
    private static final int LARGE = 160;

    private final Findings findings;
    private final Set<Expr> free;
    private final UnaryOperator<String> pin;
    private final String replay;

    /**
     * A report that says how to come by a failure again.
     *
     * @param free the parts of inputs that do not matter
     * @param pin turns the body of a method that returns an input into the line that pins it
     * @param replay how to repeat the search
     */
    public SearchReport(Findings findings, Set<Expr> free, UnaryOperator<String> pin, String replay) {
        this.findings = findings;
        this.free = free;
        this.pin = pin;
        this.replay = replay;
    }

    /** The body of a method in its braces. */
    public static String braced(String body) {
        return body.contains("\n") ? "{\n" + body.indent(4) + "}" : "{ " + body + " }";
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String one, String many) {
        return number(count) + " " + (count == 1 ? one : many);
    }

    /** Whether a pass has more to say than that it passed. */
    public boolean isInformative() {
        LabelCounts tally = findings.tally();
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

    /** The first line holds the input, since a build tool's summary shows no more. */
    private void write(Finding failure, String ordinal, List<String> out) {
        Input input = new Input(failure.draws());
        String headline = input.headline();
        out.add((ordinal + heading(failure, input) + " " + headline).strip());
        out.add("");
        boolean pinnable = failure.threads().isEmpty()
                && failure.nature() != Finding.Nature.EXAMPLE
                && failure.nature() != Finding.Nature.IN_GENERATOR;
        String body = pinnable ? input.asMethodBody().orElse(null) : null;
        boolean once = body != null && body.length() > LARGE && input.isExact();
        List<String> lines = input.explained(free);
        if (once) {
            out.addAll(List.of("In full, and ready to pin:", ""));
            block(pin.apply(input.asLaidOutBody(free)).lines().toList(), out);
        } else if (!lines.equals(List.of(headline))) {
            block(lines.stream().flatMap(line -> LineBreaks.of(line).stream()).toList(), out);
        }
        block(input.notes(), out);
        block(failure.threads().lines().toList(), out);
        if (failure.nature() == Finding.Nature.FLAKY) {
            out.add("It does not fail in the same way each time. Look for state that outlives a try (such as a static"
                    + " field), a clock or randomness.\n");
        }
        out.add(ValueExprs.text(failure.thrown()).strip());
        Frames.ofUser(failure.thrown()).stream().limit(FRAMES).forEach(frame -> out.add("    at " + frame));
        out.add("");
        if (body != null && !once) {
            out.addAll(List.of("To pin this input:", ""));
            block(List.of(pin.apply(body)), out);
        }
    }

    private static String heading(Finding failure, Input input) {
        return switch (failure.nature()) {
            case SHRUNK ->
                input.isEmpty() && !failure.threads().isEmpty() ? "Fails on this schedule:" : "Fails for this input:";
            case PARTLY_SHRUNK -> "Fails for this input, which there was no time to shrink further:";
            case IN_GENERATOR -> input.isEmpty() ? "A generator threw:" : "A generator threw, after these draws:";
            case EXAMPLE -> "Fails for this pinned input:";
            case STORED -> "Fails for this stored input:";
            case FLAKY -> "Flaky for this input:";
            case STUCK -> "Did not finish for this input:";
        };
    }

    private static void block(List<String> lines, List<String> out) {
        lines.forEach(line -> out.add("    " + line));
        if (!lines.isEmpty()) {
            out.add("");
        }
    }
}
