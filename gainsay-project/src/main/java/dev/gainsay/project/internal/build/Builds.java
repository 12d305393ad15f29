package dev.gainsay.project.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.Disk;
import dev.gainsay.project.internal.process.Scratch;
import dev.gainsay.project.internal.tree.Git;
import dev.gainsay.project.internal.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds trees in scratch copies, each at most once. What it returns stays on disk until it is closed. */
public final class Builds implements AutoCloseable {
    /** Settings that are often ignored by git, and without which a build fails or differs. */
    private static final List<String> LOCAL_SETTINGS =
            List.of("gradle.properties", "local.properties", "gradle/wrapper/gradle-wrapper.jar");

    private final Optional<Scratch> instead;
    private final BuildStore store;
    private final BuildOptions options;
    private final Consumer<String> progress;

    /** Keeps builds in the {@code .gainsay} of {@code project}, or for this run only if that cannot be written. */
    public Builds(Path project, BuildOptions options, Consumer<String> progress) throws IOException {
        this.instead = Files.isWritable(project) ? Optional.empty() : Optional.of(Scratch.create());
        this.store = new BuildStore(instead.map(Scratch::path).orElse(project), progress);
        this.options = options;
        this.progress = progress;
    }

    /**
     * One tree to build.
     *
     * @param role "old" or "new"
     * @param from the folder of the tree in which the user stands: empty, or ending in a slash
     * @param checkout where the user has these files, or a later version of them
     */
    public record Request(String role, String name, Tree tree, String from, Path checkout) {}

    /** The modules, with folders relative to the tree's top. Several threads may call this at once. */
    public List<BuiltModule> build(Request request) throws IOException {
        BuildRoot root = BuildRoot.find(request.tree(), request.from(), request.name());
        String key = key(request.tree(), root);
        Optional<List<BuiltModule>> stored = store.find(key);
        if (stored.isPresent()) {
            return stored.get();
        }
        Path entry = store.newEntry();
        try (Scratch scratch = Scratch.create()) {
            // Under the checkout's own name, which Gradle takes for the project's.
            Path copy = scratch.path()
                    .resolve("copy/"
                            + Optional.ofNullable(request.checkout().getFileName())
                                    .orElse(Path.of("project")));
            request.tree().copyTo(copy);
            if (!key.equals(key(request.tree(), root))) {
                // A file changed meanwhile, as a log of this very run does. No later run may take this build for its
                // own.
                key = UUID.randomUUID().toString();
            }
            var job = new Job(request.name(), copy, copy.resolve(root.folder()), scratch.path(), options, progress);
            List<BuiltModule> modules = Packer.pack(run(root, job, request), job, entry);
            if (modules.isEmpty()) {
                throw new BadInput("Building " + request.name()
                        + " made no classes: run Gainsay in a Java project, or name its jars.");
            }
            return store.add(key, entry, modules);
        } finally {
            Disk.delete(entry);
        }
    }

    private List<BuiltModule> run(BuildRoot root, Job job, Request request) throws IOException {
        try {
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
        } catch (BuildFailure e) {
            Path log = store.failureLog(request.role());
            Files.writeString(log, job.output());
            String cure = root.tool() == BuildRoot.Tool.JAVAC
                    ? "mend it, or give what it needs with --class-path"
                    : "mend it, or give the build the arguments that it needs in GAINSAY_BUILD_ARGS";
            throw new BadInput(
                    "Cannot build " + job.side() + " (" + e.getMessage() + "): " + cure + ". The log is " + log, e);
        }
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
        return new Git(checkout).query("check-ignore", "--", name).isPresent();
    }

    private String key(Tree tree, BuildRoot root) throws IOException {
        var inputs = new StringBuilder(String.join(
                "\0",
                tree.identity(),
                root.toString(),
                options.toString(),
                System.getProperty("java.home"),
                Runtime.version().toString()));
        for (Path entry : options.classPath()) {
            if (Files.exists(entry)) {
                try (Stream<Path> files = Files.walk(entry)) {
                    files.sorted()
                            .forEach(file ->
                                    inputs.append('\0').append(file.toFile().lastModified()));
                }
            }
        }
        return UUID.nameUUIDFromBytes(inputs.toString().getBytes(UTF_8)).toString();
    }

    @Override
    public void close() {
        store.close();
        instead.ifPresent(Scratch::close);
    }
}
