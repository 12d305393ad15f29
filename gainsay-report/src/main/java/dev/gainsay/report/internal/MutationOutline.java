package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.report.internal.ReviewOutline.Line;
import dev.gainsay.report.internal.ReviewOutline.Part;
import dev.gainsay.report.internal.ReviewOutline.Tone;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is told of a run of {@code mutate}, in whatever form: each mutant with an example, then the rest by verdict. */
final class MutationOutline {
    private static final int MOST_LISTED = 50;

    private final MutationReport report;
    final List<Part> findings = new ArrayList<>();
    final List<Part> sections = new ArrayList<>();

    MutationOutline(MutationReport report) {
        this.report = report;
        report.mutants().stream()
                .filter(mutant -> !mutant.examples().isEmpty())
                .sorted(Comparator.comparing(MutantResult::verdict))
                .forEach(mutant -> findings.add(finding(mutant)));
        section("No test reaches these, and no example was found", MutantVerdict.UNREACHED, false);
        section("Undecided", MutantVerdict.UNDECIDED, true);
        section("Proved to change nothing", MutantVerdict.EQUIVALENT, false);
        section(
                "Tests that were left out",
                report.leftOut().entrySet().stream()
                        .map(test -> test.getKey() + ": " + test.getValue())
                        .toList());
    }

    static Part finding(MutantResult mutant) {
        List<Line> lines = new ArrayList<>();
        for (ReplayedExample example : mutant.examples()) {
            example.lines().forEach(code -> lines.add(new Line(Tone.PLAIN, code)));
            lines.add(new Line(Tone.OLD, "  real:   " + example.old()));
            lines.add(new Line(Tone.NEW, "  mutant: " + example.next()));
        }
        if (!mutant.reason().isEmpty()) {
            lines.add(new Line(Tone.PLAIN, mutant.reason()));
        }
        return new Part(describe(mutant) + " (" + mutant.verdict().word() + ")", lines);
    }

    static String describe(MutantResult mutant) {
        MutantResult.Fault fault = mutant.fault();
        return fault.file() + ":" + fault.line() + ": " + fault.change();
    }

    private void section(String title, MutantVerdict verdict, boolean withReason) {
        section(
                title,
                report.with(verdict).stream()
                        .filter(mutant -> mutant.examples().isEmpty())
                        .map(mutant -> describe(mutant) + (withReason ? ": " + mutant.reason() : ""))
                        .toList());
    }

    private void section(String title, List<String> entries) {
        List<String> shown = new ArrayList<>(entries.subList(0, Math.min(entries.size(), MOST_LISTED)));
        if (entries.size() > MOST_LISTED) {
            shown.add("and " + (entries.size() - MOST_LISTED) + " more, which --format json lists");
        }
        if (!shown.isEmpty()) {
            sections.add(new Part(
                    title,
                    shown.stream().map(text -> new Line(Tone.PLAIN, text)).toList()));
        }
    }

    /** {@code quote} writes the name of a revision. An equivalent mutant counts in no score. */
    String headline(UnaryOperator<String> quote) {
        String end = (report.base().isEmpty() ? "" : " in the lines changed since " + quote.apply(report.base()))
                + (report.shard() == null ? "" : ", in shard " + report.shard())
                + (report.interrupted() ? ", when the run was interrupted." : ".");
        int scored =
                report.mutants().size() - report.with(MutantVerdict.EQUIVALENT).size();
        int killed = report.with(MutantVerdict.KILLED).size();
        if (scored == 0) {
            return "There is nothing for the tests to kill" + end;
        }
        return "The tests killed " + killed + " of " + scored + (scored == 1 ? " mutant (" : " mutants (")
                + killed * 100L / scored + "%)" + end;
    }

    String counts() {
        return Stream.concat(
                        Stream.of(MutantVerdict.values())
                                .filter(verdict -> !report.with(verdict).isEmpty())
                                .map(verdict -> report.with(verdict).size() + " " + verdict.word()),
                        Stream.of("seed " + report.seed()))
                .collect(Collectors.joining(", ", "", "."));
    }

    String advice() {
        return findings.isEmpty() ? "" : "`--format junit` writes tests that kill those with an example.";
    }
}
