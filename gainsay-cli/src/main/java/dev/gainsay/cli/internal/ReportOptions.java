package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.ChangedLines;
import dev.gainsay.report.internal.Format;
import dev.gainsay.report.internal.MissingTests;
import dev.gainsay.report.internal.Presentation;
import dev.gainsay.report.internal.coverage.Coverage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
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
            description = {
                "In place of differs,slower,incomplete: some of those, fails, removed, skipped, unreached, unproved.",
                "For mutants, some of survived, unreached and undecided."
            })
    private List<FailOn> failOn = new ArrayList<>();

    private boolean showsCoverage;

    /** Refuses an output that cannot be written, before the budget is spent. */
    void check(Terminal terminal) {
        if (failOn.contains(FailOn.SURVIVED) || failOn.contains(FailOn.UNDECIDED)) {
            throw new BadInput("--fail-on survived and undecided are for mutate: leave them out.");
        }
        check(output, terminal);
    }

    void checkForMutants(Terminal terminal) {
        if (!FailOn.OF_MUTANTS.containsAll(failOn)) {
            throw new BadInput(
                    "--fail-on names what no mutant can be: give some of survived, unreached and undecided.");
        }
        if (folderForTests(terminal).isEmpty()) {
            check(output, terminal);
        }
    }

    private Optional<Path> folderForTests(Terminal terminal) {
        return Optional.ofNullable(output)
                .map(terminal.workingDirectory()::resolve)
                .filter(path -> format == Format.JUNIT && Files.isDirectory(path));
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
        write(
                terminal,
                (colour, name) ->
                        format.write(report, new Presentation(colour, name, locate, coverage, demandsProofs)));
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

    /** Writes the report, and returns the exit code. */
    int deliver(MutationReport report, @Nullable ChangedLines changed, Terminal terminal) throws IOException {
        Optional<Path> folder = folderForTests(terminal);
        if (folder.isPresent()) {
            writeTests(report, folder.get(), terminal);
        } else {
            Coverage coverage = format == Format.HTML ? StoreOptions.marked(report, changed, terminal) : Coverage.NONE;
            write(
                    terminal,
                    (colour, name) ->
                            format.write(report, new Presentation(colour, name, file -> file, coverage, false)));
        }
        return report.interrupted()
                ? Exit.INTERRUPTED
                : FailOn.exitCode(failOn.isEmpty() ? FailOn.OF_MUTANTS : failOn, report);
    }

    /** A class that is there already kills mutants that the report no longer has, so the new one gets a number. */
    private static void writeTests(MutationReport report, Path folder, Terminal terminal) throws IOException {
        for (Map.Entry<String, String> test : new MissingTests(report)
                .inFiles(file -> Files.exists(folder.resolve(file)))
                .entrySet()) {
            Path file = folder.resolve(test.getKey());
            Files.createDirectories(file.resolveSibling(".").normalize());
            Files.writeString(file, test.getValue());
            terminal.err()
                    .println("Wrote "
                            + Terminal.oneLine(
                                    terminal.workingDirectory().relativize(file).toString()));
        }
    }

    /** {@code text} is told whether it may use colours, and the name of its file if it has one. */
    private void write(Terminal terminal, BiFunction<Boolean, @Nullable String, String> text) throws IOException {
        if (output == null) {
            terminal.out().print(text.apply(terminal.colour(), null));
            terminal.out().flush();
        } else {
            String name = String.valueOf(output.getFileName()).replaceFirst("\\.[^.]*$", "");
            Files.writeString(terminal.workingDirectory().resolve(output), text.apply(false, name));
        }
    }
}
