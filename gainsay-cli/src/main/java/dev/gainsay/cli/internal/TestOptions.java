package dev.gainsay.cli.internal;

import dev.gainsay.diff.internal.PipelineSeries.ProjectPart;
import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.seed.JavadocSeeds;
import dev.gainsay.diff.internal.seed.SeedSource;
import dev.gainsay.diff.internal.seed.SideTests;
import dev.gainsay.diff.internal.seed.TestSeeds;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.JUnitPlatform;
import dev.gainsay.project.internal.PublishedTests;
import dev.gainsay.project.internal.Sides;
import dev.gainsay.project.internal.TestedModule;
import dev.gainsay.project.internal.build.BuiltModule;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which tests a run learns its first inputs from. */
final class TestOptions {
    private static final Pattern PROPERTY = Pattern.compile("(?<!\\S)-D[\\w.-]+=[^\\s\"'$@]*(?!\\S)");

    @Option(names = "--no-tests", description = "Do not build, fetch or run tests to learn inputs from them.")
    private boolean none;

    @Option(
            names = "--tests",
            paramLabel = "PATH",
            description = "More tests to learn from: a jar or folder of them, then their libraries. Repeatable.")
    private List<String> given = new ArrayList<>();

    boolean isGiven() {
        return none || !given.isEmpty();
    }

    boolean areWanted() {
        return !none;
    }

    /** Refuses what is wrong with these options, before anything is built. */
    void check(Path here) {
        if (none && !given.isEmpty()) {
            throw new BadInput("--tests names tests that --no-tests leaves out: give only one of them.");
        }
        given.forEach(path -> entries(path, here));
    }

    private static List<Path> entries(String path, Path here) {
        List<Path> entries = Stream.of(path.split(File.pathSeparator))
                .map(entry -> here.resolve(entry).toAbsolutePath().normalize())
                .toList();
        if (path.isEmpty() || entries.isEmpty()) {
            throw new BadInput("--tests is empty: give a jar or a folder of compiled tests.");
        }
        for (Path entry : entries) {
            if (!Files.exists(entry)) {
                throw new BadInput("There is no " + entry + ", which --tests names: check the path.");
            }
        }
        return entries;
    }

    /** Null if none are wanted. {@code extra} is what the user added to every class path. */
    @Nullable
    SeedSource seeds(Sides sides, ProjectPart part, List<Path> extra, Path here, Consumer<String> progress) {
        if (none) {
            return null;
        }
        List<SideTests> all = new ArrayList<>();
        for (String path : given) {
            List<Path> entries = entries(path, here);
            all.add(loose(false, entries.get(0), () -> entries.subList(1, entries.size()), part.next(), progress));
        }
        sides.modules().forEach(module -> all.addAll(built(false, module, part.next(), extra, progress)));
        if (!part.old().equals(part.next())) {
            sides.oldModules().forEach(module -> all.addAll(built(true, module, part.old(), extra, progress)));
        }
        Optional<PublishedTests> published = sides.publishedTests();
        published.ifPresent(tests -> all.add(loose(
                tests.onOld(), tests.jar(), tests.libraries(), tests.onOld() ? part.old() : part.next(), progress)));
        SideBuild next = part.next();
        return new TestSeeds(all, part.keeping(), progress)
                .then(new JavadocSeeds(sides::sourceFiles, next.subject(), next.classPath(), next.environment()));
    }

    private static List<SideTests> built(
            boolean onOld, TestedModule module, SideBuild side, List<Path> extra, Consumer<String> progress) {
        List<Path> tests = module.built().testClasses();
        List<Path> classPath =
                Stream.concat(module.dependencies().stream(), extra.stream()).toList();
        SideTests.Completion suite = () ->
                JUnitPlatform.complete(classPath, progress).map(whole -> suite(module, whole, side.environment()));
        return tests.isEmpty() ? List.of() : List.of(new SideTests(onOld, tests, suite));
    }

    /** Of the options that the build runs tests with, they also get the plain system properties. */
    static TestSuite suite(TestedModule module, List<Path> classPath, Environment environment) {
        BuiltModule built = module.built();
        Stream<String> properties =
                PROPERTY.matcher(String.join(" ", built.jvmOptions())).results().map(MatchResult::group);
        return new TestSuite(
                module.files()::copyTo,
                built.folder(),
                built.classes(),
                built.testClasses(),
                module.siblings().stream().filter(classPath::contains).toList(),
                classPath,
                environment.with(Stream.concat(properties, environment.jvmOptions().stream())
                        .toList()),
                built.testChoice());
    }

    /** Tests that come without their project's files. */
    private static SideTests loose(
            boolean onOld, Path tests, Supplier<List<Path>> libraries, SideBuild side, Consumer<String> progress) {
        return new SideTests(onOld, List.of(tests), () -> {
            List<Path> classPath = Stream.concat(side.classPath().stream(), libraries.get().stream())
                    .filter(entry -> !side.subject().contains(entry) && !entry.equals(tests))
                    .distinct()
                    .toList();
            List<Path> whole = JUnitPlatform.supply(classPath, progress);
            return Optional.of(TestSuite.withoutProject(side.subject(), tests, whole, side.environment()));
        });
    }
}
