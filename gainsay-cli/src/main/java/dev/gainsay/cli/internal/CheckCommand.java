package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.Pipeline;
import dev.gainsay.diff.internal.PipelineSeries;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.Side;
import dev.gainsay.project.internal.Sides;
import dev.gainsay.project.internal.build.ProjectDataFolder;
import dev.gainsay.project.internal.process.Scratch;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code gainsay check}. */
@Command(
        name = "check",
        description = {
            "Shows the smallest input that breaks each assert, @SameAs and @Example, or proves that there is none.",
            "The target is a jar, a folder of classes or sources, group:artifact:version, or a git revision."
        })
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CheckCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Parameters(index = "0", arity = "0..1", paramLabel = "TARGET", description = "Default: the working tree.")
    private @Nullable String target;

    @Option(
            names = "--exceptions",
            description = "Also count exceptions that are not thrown on purpose, in every method.")
    private boolean exceptions;

    @Mixin
    private final ReportOptions reporting = new ReportOptions();

    @Mixin
    private final SearchOptions search = new SearchOptions();

    @Override
    public Integer call() throws InterruptedException {
        Terminal terminal = main.terminal();
        reporting.check(terminal);
        reporting.follow(search.keep);
        Path here = terminal.workingDirectory();
        Options options = search.options(Set.of());
        try (ProgressLine progress = terminal.progress();
                Sides sides = Sides.resolveOne(target, here, search.building(here), progress::say);
                Scratch scratch = Scratch.create()) {
            Side side = sides.next();
            var check = new PipelineSeries(
                    sides.pairs().stream()
                            .map(pair -> search.part(pair, List.of(Environment.CURRENT), true, target, here))
                            .toList(),
                    options,
                    (part, share) -> Pipeline.check(part.next(), share, exceptions, Comparing.listener(progress))
                            .learningFrom(search.seeds(sides, part, here, progress::say)));
            try (Interruption unused = new Interruption(check::interrupt)) {
                Report report = check.run(scratch.path());
                progress.close();
                return reporting.deliver(
                        report, SourceLocator.of(List.of(side), ProjectDataFolder.projectOf(here)), terminal);
            }
        } catch (IOException | InvalidPathException e) {
            throw BadInput.ofFile(e);
        }
    }
}
