package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.build.BuildOptions;
import dev.gainsay.project.internal.build.Builds;
import dev.gainsay.project.internal.build.BuiltModule;
import dev.gainsay.project.internal.process.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The two versions to compare. Their files stay in place until this is closed. */
public final class Sides implements AutoCloseable {
    private final Origins origins;
    private final BuildOptions options;
    private final Consumer<String> progress;
    private final List<Side> sides = new ArrayList<>();
    private final List<SidePair> pairs = new ArrayList<>();
    private final List<TestedModule> modules = new ArrayList<>();
    private final List<TestedModule> oldModules = new ArrayList<>();
    private List<SideSource> origin = List.of();
    private @Nullable Builds builds;
    private @Nullable Coordinates coordinates;
    private @Nullable Scratch unpacked;

    private Sides(Origins origins, BuildOptions options, Consumer<String> progress) {
        this.origins = origins;
        this.options = options;
        this.progress = progress;
    }

    /**
     * Finds, fetches or builds both sides.
     *
     * @param next {@code null} for the working tree, or when {@code old} is a range
     * @param progress takes a line whenever something slow begins, from any thread
     * @throws BadInput if a side cannot be had
     */
    public static Sides resolve(
            String old, @Nullable String next, Path workingDirectory, BuildOptions options, Consumer<String> progress) {
        return resolve(origins -> origins.of(old, next), workingDirectory, options, progress);
    }

    /** As {@link #resolve}, for one side alone, which is then both the old and the new. */
    public static Sides resolveOne(
            @Nullable String name, Path workingDirectory, BuildOptions options, Consumer<String> progress) {
        return resolve(origins -> List.of(origins.one(name)), workingDirectory, options, progress);
    }

    /** As {@link #resolveOne}, for the working tree, or outside any project for the sources in the working directory. */
    public static Sides resolveProject(Path workingDirectory, BuildOptions options, Consumer<String> progress) {
        return resolve(
                origins -> List.of(origins.one(origins.hasWorkingTree() ? null : ".")),
                workingDirectory,
                options,
                progress);
    }

    private interface Wanted {
        List<SideSource> from(Origins origins) throws IOException;
    }

    private static Sides resolve(
            Wanted wanted, Path workingDirectory, BuildOptions options, Consumer<String> progress) {
        var sides = new Sides(new Origins(workingDirectory), options, progress);
        try {
            sides.fetch(wanted.from(sides.origins));
            return sides;
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            sides.close();
            throw BadInput.ofFile(e);
        } catch (RuntimeException e) {
            sides.close();
            throw e;
        }
    }

    private void fetch(List<SideSource> sources) throws IOException {
        this.origin = sources;
        if (!(sources.get(0) instanceof SideSource.Sources old)
                || !(sources.get(sources.size() - 1) instanceof SideSource.Sources next)) {
            sides.addAll(atOnce(sources, this::side));
            pairs.add(new SidePair(old(), next()));
            return;
        }
        List<Builds.FinishedBuild> built =
                atOnce(sources, each -> builds().build(((SideSource.Sources) each).request()));
        if (built.size() == 2) {
            built = builds().makeComparable(built.get(0), built.get(1));
        }
        List<BuiltModule> before = old.subject(shipped(built.get(0)));
        List<BuiltModule> after = next.subject(shipped(built.get(built.size() - 1)));
        sides.addAll(List.of(old.side(before, before), next.side(after, after)));
        modules.addAll(TestedModule.of(next, built.get(built.size() - 1).modules()));
        oldModules.addAll(TestedModule.of(old, built.get(0).modules()));
        for (ModuleGroups.ModuleSet group : ModuleGroups.of(before, after)) {
            var pair = new SidePair(old.side(group.old(), before), next.side(group.next(), after));
            pairs.add(pair);
            pairs.addAll(OtherReleases.changedIn(pair, this::unpacked));
        }
    }

    /** Tests that were built only to be run stay off the sides' class paths. */
    private List<BuiltModule> shipped(Builds.FinishedBuild build) {
        return build.modules().stream()
                .map(module -> options.needsTests() ? module : module.withoutTests())
                .toList();
    }

    private interface Slow<T> {
        T from(SideSource source) throws IOException;
    }

    /** When one fails, the other's build is ended. */
    private static <T> List<T> atOnce(List<SideSource> sources, Slow<T> work) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(sources.size());
        try {
            List<Future<T>> pending = sources.stream()
                    .map(source -> threads.submit(() -> work.from(source)))
                    .toList();
            List<T> results = new ArrayList<>();
            for (Future<T> result : pending) {
                results.add(result.get());
            }
            return results;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        } finally {
            end(threads);
        }
    }

    private static void end(ExecutorService threads) {
        threads.shutdownNow();
        try {
            threads.awaitTermination(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Side side(SideSource origin) throws IOException {
        if (origin instanceof SideSource.Sources sources) {
            Builds.FinishedBuild built = builds().build(sources.request());
            List<BuiltModule> subject = sources.subject(shipped(built));
            synchronized (this) {
                (sources.request().role().equals("old") ? oldModules : modules)
                        .addAll(TestedModule.of(sources, built.modules()));
            }
            return sources.side(subject, subject);
        }
        Side compiled = origin instanceof SideSource.Published published
                ? coordinates().resolve(published.coordinate())
                : ((SideSource.Ready) origin).side();
        synchronized (this) {
            return Bundles.open(compiled, this::unpacked);
        }
    }

    private synchronized Path unpacked() {
        if (unpacked == null) {
            unpacked = Scratch.create();
        }
        return unpacked.path();
    }

    private synchronized Builds builds() throws IOException {
        if (builds == null) {
            builds = new Builds(origins.project(), options, progress);
        }
        return builds;
    }

    private synchronized Coordinates coordinates() {
        if (coordinates == null) {
            coordinates = Coordinates.withUserSettings(progress);
        }
        return coordinates;
    }

    /** What to compare: one pair, or several where modules cannot share a class path. */
    public List<SidePair> pairs() {
        return List.copyOf(pairs);
    }

    /** The modules of the old side, if it was built from sources. */
    public List<TestedModule> oldModules() {
        return List.copyOf(oldModules);
    }

    /** The modules of the new side, if it was built from sources. */
    public List<TestedModule> modules() {
        return List.copyOf(modules);
    }

    /** Those of the new side, or failing that of the old, where a side is a release. They are fetched now. */
    public Optional<PublishedTests> publishedTests() {
        for (int i = origin.size() - 1; i >= 0; i--) {
            if (origin.get(i) instanceof SideSource.Published release) {
                Optional<Path> jar = coordinates().attachment(release.coordinate(), "tests");
                if (jar.isPresent()) {
                    return Optional.of(new PublishedTests(
                            i < origin.size() - 1,
                            jar.get(),
                            () -> coordinates().testLibraries(release.coordinate())));
                }
            }
        }
        return Optional.empty();
    }

    /** The new side's Java sources by their paths, from its project or from the jar that was published with it; or none. */
    public Map<String, byte[]> sourceFiles() throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (TestedModule module : modules()) {
            for (String file : module.isSubject() ? module.files().files() : List.<String>of()) {
                if (file.endsWith(".java")
                        && module.built().sources().stream()
                                .anyMatch(root -> root.toString().isEmpty()
                                        || Path.of(file).startsWith(root))) {
                    files.put(file, module.files().read(file));
                }
            }
        }
        Optional<Path> jar = origin.get(origin.size() - 1) instanceof SideSource.Published release
                ? coordinates().attachment(release.coordinate(), "sources")
                : Optional.empty();
        if (jar.isPresent()) {
            try (ZipFile zip = new ZipFile(jar.get().toFile())) {
                for (ZipEntry entry : zip.stream()
                        .filter(each -> each.getName().endsWith(".java"))
                        .toList()) {
                    files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
                }
            }
        }
        return files;
    }

    /** All of the old side, on one class path. */
    public Side old() {
        return sides.get(0);
    }

    public Side next() {
        return sides.get(sides.size() - 1);
    }

    @Override
    public synchronized void close() {
        if (builds != null) {
            builds.close();
        }
        if (unpacked != null) {
            unpacked.close();
        }
        if (coordinates != null) {
            coordinates.close();
        }
    }
}
