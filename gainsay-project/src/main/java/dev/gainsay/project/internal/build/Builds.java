package dev.gainsay.project.internal.build;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.Disk;
import dev.gainsay.project.internal.process.Child;
import dev.gainsay.project.internal.process.Scratch;
import dev.gainsay.project.internal.tree.Checksum;
import dev.gainsay.project.internal.tree.Commit;
import dev.gainsay.project.internal.tree.Git;
import dev.gainsay.project.internal.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds trees in scratch copies, each at most once. What it returns stays on disk until it is closed. */
public final class Builds implements AutoCloseable {
    /** Settings that are often ignored by git, and without which a build fails or differs. */
    private static final List<String> LOCAL_SETTINGS =
            List.of("gradle.properties", "local.properties", "gradle/wrapper/gradle-wrapper.jar");

    private final BuildOptions options;
    private final Consumer<String> progress;
    private final BuildStore store;
    private @Nullable Scratch instead;

    /** Keeps builds in the {@code .gainsay} of {@code project}, or for this run only if that cannot be written. */
    public Builds(Path project, BuildOptions options, Consumer<String> progress) throws IOException {
        this.options = options;
        this.progress = progress;
        this.store = open(project, progress);
    }

    private BuildStore open(Path project, Consumer<String> warn) throws IOException {
        try {
            return new BuildStore(project, warn);
        } catch (IOException readOnly) {
            instead = Scratch.create();
            return new BuildStore(instead.path(), warn);
        }
    }

    /**
     * One tree to build.
     *
     * @param role "old" or "new"
     * @param from the folder of the tree in which the user stands: empty, or ending in a slash
     * @param checkout where the user has these files, or a later version of them
     */
    public record Request(String role, String name, Tree tree, String from, Path checkout) {}

    /**
     * A finished build.
     *
     * @param modules with folders relative to the tree's top
     * @param isFresh whether this run made it
     */
    public record FinishedBuild(
            Request request, BuildRoot root, String key, List<BuiltModule> modules, boolean isFresh) {
        private long time() {
            return modules.stream()
                    .flatMap(module -> module.classes().stream())
                    .mapToLong(jar -> jar.toFile().lastModified())
                    .max()
                    .orElse(0);
        }
    }

    /** Several threads may call this at once. */
    public FinishedBuild build(Request request) throws IOException {
        BuildRoot root = BuildRoot.find(request.tree(), request.from(), request.name());
        String key = key(request, root);
        return build(request, root, key, key, null);
    }

    /** Both again, without the differences that come of when they were built and not of their files. */
    public List<FinishedBuild> makeComparable(FinishedBuild old, FinishedBuild next) throws IOException {
        if (old.root().tool() == BuildRoot.Tool.JAVAC || next.root().tool() == BuildRoot.Tool.JAVAC) {
            return List.of(old, next);
        }
        FinishedBuild before = withLibrariesAsRecentAs(next, old);
        FinishedBuild after = withLibrariesAsRecentAs(old, next);
        return before.time() <= after.time()
                ? List.of(withStampsOf(after, before), after)
                : List.of(before, withStampsOf(before, after));
    }

    /** The other side's build may have fetched a newer snapshot, or a newer version in a range, than a stored one knew. */
    private FinishedBuild withLibrariesAsRecentAs(FinishedBuild other, FinishedBuild own) throws IOException {
        Set<Path> libraries = libraries(other);
        String key = libraries.equals(libraries(own)) ? own.key() : Checksum.ofText(own.key() + libraries);
        if (own.isFresh()
                || (!other.isFresh()
                        && (key.equals(own.key())
                                || other.time() < own.time()
                                || store.find(key).isEmpty()))) {
            return own;
        }
        return build(own.request(), own.root(), own.key(), key, null);
    }

    private Set<Path> libraries(FinishedBuild build) {
        return build.modules().stream()
                .flatMap(module -> module.dependencies().stream())
                .filter(library -> !store.holds(library))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private FinishedBuild withStampsOf(FinishedBuild later, FinishedBuild own) throws IOException {
        if (!Stamps.areSuspected(own.modules(), later.modules(), later.request().tree())
                && !Stamps.areSuspected(
                        later.modules(), own.modules(), own.request().tree())) {
            return own;
        }
        String key = Checksum.ofText(own.key() + later.key() + later.time());
        return build(own.request(), own.root(), own.key(), key, new Restamping(own, later));
    }

    /** A second build of what made {@code first}, which is to get the stamps of {@code other}. */
    private record Restamping(FinishedBuild first, FinishedBuild other) {}

    private FinishedBuild build(
            Request request, BuildRoot root, String key, String storedAs, @Nullable Restamping restamping)
            throws IOException {
        Optional<List<BuiltModule>> stored = options.recalls() ? store.find(storedAs) : Optional.empty();
        if (stored.isPresent()) {
            return new FinishedBuild(request, root, key, stored.get(), false);
        }
        Path entry = store.newEntry();
        try (Scratch scratch = Scratch.create()) {
            // Under the checkout's own name, which Gradle takes for the project's.
            Path copy = scratch.path()
                    .resolve("copy/" + Objects.toString(request.checkout().getFileName(), "project"));
            request.tree().copyTo(copy);
            // If a file changed meanwhile, as a log of this very run does, no later run may take this build for its
            // own.
            String name = key.equals(key(request, root))
                    ? storedAs
                    : UUID.randomUUID().toString();
            Optional<Commit> head = request.tree().head();
            if (restamping != null) {
                progress.accept(
                        "Generated files differ, so " + request.name() + " is built again to tell stamps from changes");
                Optional<Commit> others = restamping.other().request().tree().head();
                if (others.isPresent()) {
                    others.get().lendTo(copy);
                    head = others;
                }
            }
            head.ifPresent(commit -> commit.hideEditsIn(copy));
            var job = new Job(request.name(), copy, copy.resolve(root.folder()), scratch.path(), options, progress);
            List<BuiltModule> modules = Packer.pack(run(root, job, request), job, entry);
            if (modules.isEmpty()) {
                throw new BadInput("Building " + request.name()
                        + " made no classes: run Gainsay in a Java project, or name its jars.");
            }
            if (restamping != null) {
                Stamps.copy(
                        restamping.first().modules(),
                        modules.stream().map(module -> module.in(entry)).toList(),
                        restamping.other().modules());
            }
            return new FinishedBuild(request, root, key, store.add(name, entry, modules, options.recalls()), true);
        } finally {
            Disk.delete(entry);
        }
    }

    private List<BuiltModule> run(BuildRoot root, Job job, Request request) throws IOException {
        try {
            try {
                return runTool(root, job, request);
            } catch (BuildFailure e) {
                // Both sides fetch the tests' libraries at once, and an older Maven may trip over the other's download.
                if (!job.options().withTests()
                        || root.tool() != BuildRoot.Tool.MAVEN
                        || BuildFailure.isCompilerError(job.output())) {
                    throw e;
                }
                return Maven.build(job);
            }
        } catch (BuildFailure e) {
            if (job.options().withTests() && !options.needsTests()) {
                String output = job.output();
                List<BuiltModule> modules = run(root, job.withoutTests(), request);
                progress.accept(
                        "The tests of " + job.side() + " do not build, so nothing is learnt from them. The log is "
                                + Files.writeString(store.failureLog(request.role()), output));
                return modules;
            }
            Path log = store.failureLog(request.role());
            Files.writeString(log, job.output());
            String cure = root.tool() == BuildRoot.Tool.JAVAC
                    ? "mend it, or give what it needs with --class-path"
                    : "mend it, or give the build the arguments that it needs in GAINSAY_BUILD_ARGS";
            throw new BadInput(
                    "Cannot build " + job.side() + " (" + e.getMessage() + "): " + cure + ". The log is " + log, e);
        }
    }

    private List<BuiltModule> runTool(BuildRoot root, Job job, Request request) throws IOException, BuildFailure {
        return switch (root.tool()) {
            case MAVEN -> {
                progress.accept("Building " + job.side() + " with Maven");
                yield Maven.build(job);
            }
            case GRADLE -> {
                progress.accept("Building " + job.side() + " with Gradle");
                borrowLocalSettings(request.checkout().resolve(root.folder()), job.root());
                yield Gradle.build(job);
            }
            case JAVAC -> {
                progress.accept("Compiling " + job.side() + " with javac");
                yield Javac.build(job);
            }
        };
    }

    private static void borrowLocalSettings(Path checkout, Path copy) throws IOException {
        for (String name : LOCAL_SETTINGS) {
            if (Files.isRegularFile(checkout.resolve(name))
                    && !Files.exists(copy.resolve(name))
                    && isIgnored(checkout, name)) {
                Files.createDirectories(copy.resolve(name).getParent());
                Files.copy(checkout.resolve(name), copy.resolve(name));
            }
        }
    }

    private static boolean isIgnored(Path checkout, String name) {
        return Child.onPath("git").isPresent()
                && new Git(checkout).query("check-ignore", "--", name).isPresent();
    }

    private String key(Request request, BuildRoot root) throws IOException {
        List<Object> inputs = new ArrayList<>(List.of(request.tree().identity(), root, options.identity()));
        for (String name : LOCAL_SETTINGS) {
            Path folder = request.checkout().resolve(root.folder());
            if (Files.isRegularFile(folder.resolve(name)) && isIgnored(folder, name)) {
                inputs.add(name + Checksum.of(folder.resolve(name)));
            }
        }
        return Checksum.ofText(inputs.toString());
    }

    @Override
    public void close() {
        store.close();
        if (instead != null) {
            instead.close();
        }
    }
}
