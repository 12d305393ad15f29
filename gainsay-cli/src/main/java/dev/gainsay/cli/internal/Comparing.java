package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.Pipeline;
import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.project.internal.Side;
import dev.gainsay.project.internal.Sides;
import dev.gainsay.project.internal.process.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
        List<Path> classPath = search.classPath(here);
        Environment oldEnvironment = environments.old(here);
        Environment newEnvironment = environments.next(here);
        try (ProgressLine progress = terminal.progress();
                Sides sides = Sides.resolve(old, next, here, search.needsTests(), classPath, progress::say);
                Scratch scratch = Scratch.create()) {
            // The fixtures may be as new as the change, so both sides get the new side's tests.
            List<Path> shared = Stream.concat(classPath.stream(), sides.next().tests().stream())
                    .toList();
            Pipeline diff = Pipeline.diff(
                    build(sides.old(), shared, oldEnvironment),
                    build(sides.next(), shared, newEnvironment),
                    options.with(search.keeping(
                            here,
                            sides.next(),
                            next == null && old.contains("..") && !old.startsWith("..") ? old : next)),
                    cost,
                    listener(progress));
            try (Interruption unused = new Interruption(diff::interrupt)) {
                Report report = diff.run(scratch.path());
                progress.close();
                return sequel.with(report, file -> locate(file, sides.next().sourceRoots(), project));
            }
        }
    }

    static SideBuild build(Side side, List<Path> shared, Environment environment) {
        return new SideBuild(
                side.name(),
                side.subject(),
                Stream.of(side.subject(), side.dependencies(), shared)
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                environment);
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

    static String locate(String file, List<String> sourceRoots, Path project) {
        return sourceRoots.stream()
                .map(root -> root.isEmpty() ? file : root + "/" + file)
                .filter(path -> new File(project.toFile(), path).isFile() || new File(path).isFile())
                .findFirst()
                .orElse(file);
    }
}
