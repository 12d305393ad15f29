package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.diff.internal.result.MutantResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Coverage as text. */
public final class CoverageSummary {
    private static final List<Rank> BEST_FIRST =
            List.of(Rank.PROVED, Rank.COMPLETE, Rank.INCOMPLETE, Rank.UNREACHED, Rank.DEAD);

    private CoverageSummary() {}

    public static List<String> of(Coverage coverage) {
        List<String> lines = new ArrayList<>();
        lines.add(BEST_FIRST.stream()
                .map(rank -> "%11s".formatted(rank.word()))
                .collect(Collectors.joining("", "", "  blocks in")));
        coverage.files().forEach(file -> lines.add(row(file.totals(), file.name())));
        Totals totals = coverage.totals();
        lines.add(row(totals, "all"));
        lines.add("");
        lines.add("%s of the blocks were reached, %s are complete or proved, and %s are proved."
                .formatted(
                        percent(totals.share(Rank.INCOMPLETE)),
                        percent(totals.share(Rank.COMPLETE)),
                        percent(totals.share(Rank.PROVED))));
        if (coverage.unearned() > 0) {
            lines.add("Tests claim a better grade for " + coverage.unearned()
                    + " of them. To earn it they must kill mutants there: run `gainsay mutate`.");
        }
        section("Tests that did not pass", coverage.failed(), lines);
        section("Tests that add no block and no grade to the others", coverage.idle(), lines);
        return lines;
    }

    /** Rounded down, so that it never claims a minimum that was missed. */
    public static String percent(double share) {
        return Math.floor(share * 10) / 10 + "%";
    }

    private static String row(Totals totals, String name) {
        return BEST_FIRST.stream()
                .map(rank -> String.format(Locale.ROOT, "%11d", totals.of(rank)))
                .collect(Collectors.joining("", "", "  " + name));
    }

    private static void section(String title, List<TestRecord> tests, List<String> lines) {
        if (!tests.isEmpty()) {
            lines.addAll(List.of("", title + ":"));
            tests.forEach(test -> lines.add("  " + test.name()));
        }
    }

    /** All that is known of one line. */
    public static List<String> of(Coverage coverage, SourceFile file, int number, Line line) {
        List<String> lines = new ArrayList<>();
        lines.add(file.name() + ":" + number + " is " + line.rank().word() + (line.isPartial() ? ", in part" : ""));
        line.tests().stream()
                .forEach(test -> lines.add("  " + coverage.tests().get(test).name()));
        lines.addAll(line.remarks());
        for (MutantResult mutant : file.mutants()) {
            if (mutant.fault().line() == number && mutant.verdict().isAlive()) {
                lines.add("No test fails with this fault: " + mutant.fault().change() + " ("
                        + mutant.verdict().word() + ")");
                mutant.examples().forEach(example -> example.lines().forEach(code -> lines.add("  " + code)));
            }
        }
        Reached.Input input = line.input();
        if (input != null) {
            lines.add("The simplest input, from "
                    + coverage.tests().get(input.test()).name() + ":");
            input.text().lines().forEach(part -> lines.add("  " + part));
        }
        return lines;
    }
}
