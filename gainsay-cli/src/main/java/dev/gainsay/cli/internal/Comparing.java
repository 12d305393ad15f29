package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.Pipeline;
import dev.gainsay.diff.internal.PipelineSeries;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.project.internal.Side;
import dev.gainsay.project.internal.SidePair;
import dev.gainsay.project.internal.Sides;
import dev.gainsay.project.internal.process.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a diff for a command: gets the sides, shows progress, and hands the report on even after Ctrl-C. */
final class Comparing {
    /** What a command does with the report, given the way to show a source file's path. It returns the exit code. */
    @FunctionalInterface
    interface Sequel {
        int with(Report report, UnaryOperator<String> locate) throws IOException;
    }

    @Mixin
    final SearchOptions search = new SearchOptions();

    @Mixin
    private final EnvironmentOptions environments = new EnvironmentOptions();

    @Option(names = "--cost", description = "Also find methods whose steps grow faster with their input than before.")
    private boolean cost;

    int run(String old, @Nullable String next, Terminal terminal, Path project, Sequel sequel)
            throws IOException, InterruptedException {
        Path here = terminal.workingDirectory();
        Options options = search.options(new Acceptances(project).accepted());
        List<Environment> both = List.of(environments.old(here), environments.next(here));
        String given = next == null && old.contains("..") && !old.startsWith("..") ? old : next;
        try (ProgressLine progress = terminal.progress();
                Sides sides = Sides.resolve(old, next, here, search.building(here), progress::say);
                Scratch scratch = Scratch.create()) {
            List<PipelineSeries.ProjectPart> parts = new ArrayList<>();
            List<Side> compared = new ArrayList<>();
            for (SidePair pair : sides.pairs()) {
                boolean isDue = sides.pairs().size() == 1 || !both.get(0).equals(both.get(1)) || pair.hasChanged();
                parts.add(search.part(pair, both, isDue, given, here));
                if (isDue) {
                    compared.addAll(List.of(pair.next(), pair.old()));
                }
            }
            var diff = new PipelineSeries(
                    parts,
                    options,
                    (part, share) -> Pipeline.diff(part.old(), part.next(), share, cost, listener(progress))
                            .learningFrom(search.seeds(sides, part, here, progress::say)));
            try (Interruption unused = new Interruption(diff::interrupt)) {
                Report report = diff.run(scratch.path());
                progress.close();
                return sequel.with(report, SourceLocator.of(compared, project));
            }
        }
    }

    static Listener listener(ProgressLine progress) {
        return new Listener() {
            @Override
            public void say(String line) {
                progress.say(line);
            }

            @Override
            public void update(double done, String status) {
                progress.update(done, status);
            }
        };
    }
}
