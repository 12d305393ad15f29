package dev.gainsay.project.internal.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.BadInput;
import dev.gainsay.project.internal.process.Child;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One build of one scratch copy.
 *
 * @param copy the top of the copied files
 * @param root the folder in it to build from
 * @param work a folder beside it, for Gainsay's own files
 */
record Job(String side, Path copy, Path root, Path work, BuildOptions options, Consumer<String> progress) {
    private static final Duration LONGEST = Duration.ofHours(1);

    /** The tool creates this file as soon as it starts, and lists {@link BuiltModule}s in it when it has finished. */
    Path modules() {
        return work.resolve("modules.tsv");
    }

    List<BuiltModule> described() throws IOException {
        return BuiltModule.parse(Files.readAllLines(modules()));
    }

    Job withoutTests() {
        return new Job(side, copy, root, work, options.tryingTests(false), progress);
    }

    Path log() {
        return work.resolve("build.log");
    }

    /** The log as text, with paths that the user knows. */
    String output() throws IOException {
        return new String(Files.readAllBytes(log()), UTF_8)
                .replaceAll("\033\\[[0-9;]*m", "")
                .replace(copy + File.separator, "");
    }

    /** Runs the project's wrapper, or the installed tool if there is none or it cannot get as far as starting a build. */
    boolean run(String wrapper, String tool, List<String> arguments) throws IOException {
        Optional<Path> installed = Child.onPath(tool);
        Optional<Path> script = Child.fileNames(wrapper).stream()
                .map(root::resolve)
                .filter(Files::exists)
                .findFirst();
        if (script.isPresent()) {
            script.get().toFile().setExecutable(true);
            boolean built = run(script.get(), arguments);
            if (built || Files.exists(modules()) || installed.isEmpty()) {
                return built;
            }
            progress.accept("The " + wrapper + " of " + side + " did not start, so " + installed.get() + " builds it");
        }
        return run(
                installed.orElseThrow(() -> new BadInput("Building " + side + " needs " + tool + ", and it has no "
                        + wrapper + ": install " + tool + ", and put it on the PATH.")),
                arguments);
    }

    private boolean run(Path program, List<String> arguments) throws IOException {
        Files.deleteIfExists(modules());
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.add("-Dgainsay.modules=" + modules());
        command.add("-Dgainsay.tests=" + options.withTests());
        command.add("-Dgainsay.checkout=" + copy);
        command.addAll(options.toolArguments());
        command.addAll(arguments);
        var builder = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log().toFile());
        // Such a short build is over before the optimising compiler has paid for itself.
        builder.environment().merge("MAVEN_OPTS", "-XX:TieredStopAtLevel=1", (own, quick) -> quick + " " + own);
        Path jdk = options.jdk();
        if (jdk != null) {
            builder.environment().put("JAVA_HOME", jdk.toString());
        }
        try (Child build = Child.start(builder)) {
            return build.await(LONGEST)
                            .orElseThrow(() -> new BadInput("Building " + side
                                    + " took over an hour: build it yourself, and name its jar or classes."))
                    == 0;
        }
    }

    static byte[] resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Job.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        }
    }
}
