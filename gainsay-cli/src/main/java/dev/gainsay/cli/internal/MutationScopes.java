package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.agent.internal.cover.CoverageStore;
import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.mutation.MutationScope;
import dev.gainsay.diff.internal.mutation.MutationScope.ModuleCode;
import dev.gainsay.diff.internal.mutation.MutationScope.SourceText;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.store.MutantStore;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.project.internal.ChangedLines;
import dev.gainsay.project.internal.JUnitPlatform;
import dev.gainsay.project.internal.Side;
import dev.gainsay.project.internal.SidePair;
import dev.gainsay.project.internal.Sides;
import dev.gainsay.project.internal.TestedModule;
import dev.gainsay.project.internal.build.BuiltModule;
import dev.gainsay.project.internal.tree.Tree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a project's build into what {@code mutate} works on. */
final class MutationScopes {

    private final SideOptions options;
    private final Path here;
    private final @Nullable ChangedLines changed;

    MutationScopes(SideOptions options, Path here, @Nullable ChangedLines changed) {
        this.options = options;
        this.here = here;
        this.changed = changed;
    }

    MutationScope of(Sides sides, Filter tests, String base, List<DataFolder> stores, Consumer<String> progress)
            throws IOException {
        List<ModuleCode> code = new ArrayList<>();
        List<TestSuite> suites = new ArrayList<>();
        for (TestedModule module : sides.modules()) {
            BuiltModule built = module.built();
            Side side = new Side(
                    "the real code",
                    built.classes(),
                    built.dependencies(),
                    sides.next().tests(),
                    List.of(),
                    built.jvmOptions());
            SideBuild build = options.running(side, new SidePair(side, side), Environment.CURRENT, here);
            if (module.isSubject()) {
                code.add(new ModuleCode(build, sources(module)));
            }
            List<Path> classPath = Stream.concat(module.dependencies().stream(), options.classPath(here).stream())
                    .toList();
            if (!built.testClasses().isEmpty()) {
                JUnitPlatform.complete(classPath, progress)
                        .ifPresent(whole -> suites.add(TestOptions.suite(module, whole, build.environment())));
            }
        }
        if (suites.isEmpty()) {
            throw new BadInput("No tests were found: mutate needs a project with tests for JUnit Jupiter or JUnit 4.");
        }
        Tree files = sides.modules().get(0).files();
        return new MutationScope(
                code, suites, tests, base, files.identity(), claims(stores, progress), testSources(files));
    }

    private static SortedMap<String, Grade> claims(List<DataFolder> stores, Consumer<String> warn) {
        SortedMap<String, Grade> claims = new TreeMap<>();
        stores.stream()
                .flatMap(data -> new CoverageStore(data, warn).load().stream())
                .filter(test -> !test.setUp() && test.claim() != Grade.INCOMPLETE)
                .forEach(test -> claims.merge(TestRecord.methodOf(test.name()), test.claim(), Grade::or));
        return claims;
    }

    private static UnaryOperator<String> testSources(Tree tree) {
        List<String> files = List.copyOf(tree.files());
        Map<String, String> digests = new HashMap<>();
        return test -> digests.computeIfAbsent(
                MutantStore.sourceOf(test),
                source -> files.stream()
                        .filter(file -> ("/" + file).endsWith("/" + source + ".java")
                                || ("/" + file).endsWith("/" + source + ".kt"))
                        .findFirst()
                        .map(file -> MutantStore.digest(lines(tree, file)))
                        .orElse(""));
    }

    /** A file is looked for below the module's source roots, and then, as Kotlin allows, by its name alone. */
    private Function<String, @Nullable SourceText> sources(TestedModule module) {
        Map<String, List<String>> byName = module.files().files().stream()
                .filter(file -> module.built().folder().toString().isEmpty()
                        || Path.of(file).startsWith(module.built().folder()))
                .collect(Collectors.groupingBy(MutationScopes::nameOf));
        return source -> byName.getOrDefault(nameOf(source), List.of()).stream()
                .filter(file -> !source.endsWith(".java") || isInSourceRoot(file, module.built()))
                .min(Comparator.comparing((String file) -> !("/" + file).endsWith("/" + source))
                        .thenComparing(String::length))
                .map(file -> text(module, file))
                .orElse(null);
    }

    private static boolean isInSourceRoot(String file, BuiltModule built) {
        return built.sources().stream()
                .anyMatch(root -> root.toString().isEmpty() || Path.of(file).startsWith(root));
    }

    private static String nameOf(String file) {
        return file.substring(file.lastIndexOf('/') + 1);
    }

    private SourceText text(TestedModule module, String file) {
        return new SourceText(
                Tree.slashed(module.shownAt().resolve(file).normalize()),
                lines(module.files(), file),
                changed == null ? line -> true : changed.in(file));
    }

    private static List<String> lines(Tree tree, String file) {
        try {
            return new String(tree.read(file), UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
