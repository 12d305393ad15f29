package dev.gainsay.project.internal;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.build.BuildOptions;
import dev.gainsay.project.internal.build.Builds;
import dev.gainsay.project.internal.process.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The two versions to compare. Their files stay in place until this is closed. */
public final class Sides implements AutoCloseable {
    private final Origins origins;
    private final BuildOptions options;
    private final Consumer<String> progress;
    private final List<Side> sides = new ArrayList<>();
    private @Nullable Builds builds;
    private @Nullable Coordinates coordinates;
    private @Nullable Scratch unpacked;

    private Sides(Origins origins, BuildOptions options, Consumer<String> progress) {
        this.origins = origins;
        this.options = options;
        this.progress = progress;
    }

    /** As below, with nothing more for loose sources to compile against. */
    public static Sides resolve(
            String old, @Nullable String next, Path workingDirectory, boolean withTests, Consumer<String> progress) {
        return resolve(old, next, workingDirectory, withTests, List.of(), progress);
    }

    /**
     * Finds, fetches or builds both sides.
     *
     * @param next {@code null} for the working tree, or when {@code old} is a range
     * @param withTests whether to build test classes too
     * @param classPath what sources without a build compile against; it is not added to a side
     * @param progress takes a line whenever something slow begins, from any thread
     * @throws BadInput if a side cannot be had
     */
    public static Sides resolve(
            String old,
            @Nullable String next,
            Path workingDirectory,
            boolean withTests,
            List<Path> classPath,
            Consumer<String> progress) {
        return resolve(origins -> origins.of(old, next), workingDirectory, withTests, classPath, progress);
    }

    /** As {@link #resolve}, for one side alone, which is then {@link #next}. */
    public static Sides resolveOne(
            @Nullable String name,
            Path workingDirectory,
            boolean withTests,
            List<Path> classPath,
            Consumer<String> progress) {
        return resolve(origins -> List.of(origins.one(name)), workingDirectory, withTests, classPath, progress);
    }

    private interface Wanted {
        List<SideSource> from(Origins origins) throws IOException;
    }

    private static Sides resolve(
            Wanted wanted, Path workingDirectory, boolean withTests, List<Path> classPath, Consumer<String> progress) {
        List<String> toolArguments = BuildOptions.words(System.getenv().getOrDefault("GAINSAY_BUILD_ARGS", ""));
        List<Path> absolute = classPath.stream()
                .map(entry -> workingDirectory.resolve(entry).toAbsolutePath())
                .toList();
        var sides = new Sides(
                new Origins(workingDirectory), new BuildOptions(withTests, absolute, toolArguments), progress);
        try {
            sides.fetch(wanted.from(sides.origins));
            return sides;
        } catch (IOException | UncheckedIOException | InvalidPathException e) {
            sides.close();
            throw new BadInput(
                    "A file cannot be read or written (" + e + "): check its name, its permissions and the free space.",
                    e);
        } catch (RuntimeException e) {
            sides.close();
            throw e;
        }
    }

    /** Both at once. When one fails, the other's build is ended. */
    private void fetch(List<SideSource> both) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(both.size());
        try {
            List<Future<Side>> pending = both.stream()
                    .map(origin -> threads.submit(() -> side(origin)))
                    .toList();
            for (Future<Side> side : pending) {
                sides.add(Bundles.open(side.get(), this::unpacked));
            }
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
            return sources.side(builds().build(sources.request()));
        }
        if (origin instanceof SideSource.Published published) {
            return coordinates().resolve(published.coordinate());
        }
        return ((SideSource.Ready) origin).side();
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
