package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.internal.BadInput;
import dev.gainsay.report.internal.Format;
import dev.gainsay.report.internal.Presentation;
import dev.gainsay.report.internal.coverage.Coverage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a report goes, in what form, and what in it makes the command fail. */
final class ReportOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, markdown, sarif, html, or junit for regression tests.")
    private Format format = Format.TEXT;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the report here, and not to standard output.")
    private @Nullable Path output;

    @Option(
            names = "--fail-on",
            paramLabel = "WHAT",
            split = ",",
            description =
                    "In place of differs,slower,incomplete: some of those, fails, removed, skipped, unreached, unproved.")
    private List<FailOn> failOn = new ArrayList<>();

    private boolean showsCoverage;

    /** Refuses an output that cannot be written, before the budget is spent. */
    void check(Terminal terminal) {
        check(output, terminal);
    }

    /** Has a search record the coverage that the page shows. */
    void follow(KeepOptions search) {
        showsCoverage = format == Format.HTML;
        search.coverage |= showsCoverage;
    }

    static void check(@Nullable Path output, Terminal terminal) {
        if (output == null) {
            return;
        }
        Path file = terminal.workingDirectory().resolve(output);
        Path folder = file.resolveSibling(".");
        if (Files.isDirectory(file)
                || !Files.isDirectory(folder)
                || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new BadInput(
                    "Cannot write " + output + ": give --output a file in a folder that exists and can be written.");
        }
    }

    /** Writes the report, and returns the exit code. */
    int deliver(Report report, UnaryOperator<String> locate, Terminal terminal) throws IOException {
        Coverage coverage = showsCoverage ? KeepOptions.recorded(report, terminal) : Coverage.NONE;
        boolean demandsProofs = failOn.contains(FailOn.UNPROVED);
        if (output == null) {
            terminal.out()
                    .print(format.write(
                            report, new Presentation(terminal.colour(), null, locate, coverage, demandsProofs)));
            terminal.out().flush();
        } else {
            String name = String.valueOf(output.getFileName()).replaceFirst("\\.[^.]*$", "");
            Files.writeString(
                    terminal.workingDirectory().resolve(output),
                    format.write(report, new Presentation(false, name, locate, coverage, demandsProofs)));
        }
        if (!report.completeness().isComplete() && (output != null || format != Format.TEXT)) {
            terminal.err()
                    .println("gainsay: " + report.completeness().gaps().size() + " of the "
                            + (report.isCheck() ? "asserts" : "changes")
                            + " could not be examined. The report says why.");
        }
        if (report.interrupted()) {
            return Exit.INTERRUPTED;
        }
        int exit = FailOn.exitCode(failOn.isEmpty() ? FailOn.DEFAULT : failOn, report);
        if (exit == Exit.OK && FailOn.DIFFERS.isIn(report)) {
            terminal.err()
                    .println(
                            "gainsay: the exit code is 0 in spite of what was found, as --fail-on does not name differs or fails.");
        }
        return exit;
    }
}
