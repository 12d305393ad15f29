package dev.gainsay;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.report.SearchReport;
import dev.gainsay.internal.search.Findings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What came of running a {@link Check}. */
public final class Result {
    private final Findings findings;

    Result(Findings findings) {
        this.findings = findings;
    }

    public Status status() {
        return Status.valueOf(findings.end().name());
    }

    /** What a pass rests on. It is {@code SAMPLED} for any other status. */
    public Evidence evidence() {
        return findings.exhausted() ? Evidence.EXHAUSTED : findings.proved() ? Evidence.PROVED : Evidence.SAMPLED;
    }

    /** How many inputs passed or failed, in every phase of the search but shrinking. */
    public long tries() {
        return findings.tries();
    }

    /** How many inputs were out of scope. */
    public long discards() {
        return findings.tally().discarded();
    }

    /** The seed that repeats this search. */
    public long seed() {
        return findings.seed();
    }

    /** How many tries had each label, of those that were independent random draws. */
    public Map<String, Long> labels() {
        return Collections.unmodifiableMap(findings.tally().labels());
    }

    /** How often each label was counted in a table, in those same tries. */
    public Map<String, Long> labels(String table) {
        return Collections.unmodifiableMap(findings.tally().tables().getOrDefault(table, Map.of()));
    }

    /** The draws of the simplest passing try for each label, if they were {@linkplain Check#labelExamples() asked for}. */
    public Map<String, List<Object>> examples() {
        Map<String, List<Object>> examples = new LinkedHashMap<>();
        findings.examples().forEach((label, draws) -> examples.put(label, Failure.values(draws)));
        return Collections.unmodifiableMap(examples);
    }

    /** One for each distinct cause, the simplest first. */
    public List<Failure> failures() {
        return findings.failures().stream().map(Failure::new).toList();
    }

    /** The first failure's own draws, in order. It is empty if nothing failed. */
    public List<Object> counterexample() {
        return findings.failures().isEmpty() ? List.of() : failures().get(0).counterexample();
    }

    SearchReport report(Set<Expr> free) {
        return new SearchReport(findings, free, Result::pin, ".seed(" + seed() + "L)");
    }

    private static String pin(String body) {
        boolean isExpression = body.startsWith("return ") && !body.contains("\n");
        return ".example(() -> "
                + (isExpression ? body.substring("return ".length(), body.length() - 1) : SearchReport.braced(body))
                + ")";
    }

    Findings findings() {
        return findings;
    }

    /** The report. */
    @Override
    public String toString() {
        return report(Set.of()).toString();
    }
}
