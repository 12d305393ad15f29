package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.mutation.MutationRun;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.ChangedLines;
import dev.gainsay.project.internal.Sides;
import dev.gainsay.project.internal.process.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** {@code gainsay mutate}. */
@Command(
        name = "mutate",
        description = {
            "Shows which faults the project's tests would miss, each with an input that shows it.",
            "The budget is for the mutants that no test kills."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class MutateCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "BASE",
            description = "Mutate only the lines that changed since this revision. A branch means its merge base.")
    private @Nullable String base;

    @Mixin
    private final ReportOptions reporting = new ReportOptions();

    @Mixin
    private final SearchOptions search = new SearchOptions();

    @Option(
            names = "--skip-tests",
            paramLabel = "PATTERN",
            description = "Do not run these tests: com.acme.SlowTest, SlowTest#loads or com.acme.it.*. Repeatable.")
    private List<String> skippedTests = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        Terminal terminal = main.terminal();
        Path here = terminal.workingDirectory();
        reporting.checkForMutants(terminal);
        if (search.keep.coverage) {
            throw new BadInput(
                    "mutate records no coverage: leave out --coverage, and run the tests with gainsay.coverage=true.");
        }
        if (search.tests.isGiven()) {
            throw new BadInput("mutate runs the project's own tests: leave out --tests and --no-tests.");
        }
        Options options = search.options(Set.of());
        Filter tests = new Filter(List.of(), skippedTests);
        ChangedLines changed = base == null ? null : new ChangedLines(here, base);
        MutationScopes scopes = new MutationScopes(search.sides, here, changed);
        try (ProgressLine progress = terminal.progress();
                Sides sides = Sides.resolveProject(
                        here, search.sides.building(here, true, search.keep.recalls()), progress::say);
                Scratch scratch = Scratch.create()) {
            ParseResult given = spec.commandLine().getParseResult();
            MutationRun run = new MutationRun(
                    scopes.of(
                            sides,
                            tests,
                            Objects.requireNonNullElse(base, ""),
                            StoreOptions.tree(terminal, List.of()).stores(),
                            progress::say),
                    options.with(search.keep.keeping(here, sides.next(), null, given.hasMatchedOption("--seed"))),
                    !given.hasMatchedOption("--budget"),
                    Comparing.listener(progress));
            try (Interruption unused = new Interruption(run::interrupt)) {
                MutationReport report = run.run(scratch.path());
                progress.close();
                return reporting.deliver(report, changed, terminal);
            }
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            throw BadInput.ofFile(e);
        }
    }
}
