package dev.gainsay.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gainsay.project.internal.process.Child;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A user's folder, in which a test writes files and runs commands. */
record Folder(Path path, Map<String, String> environment) {
    /** How a command ended, and what it printed on both streams. */
    record Ran(int exit, String output) {
        String expecting(int expected) {
            assertThat(exit).as(output).isEqualTo(expected);
            return output;
        }
    }

    Folder(Path path) {
        this(
                path,
                Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                        "GIT_CONFIG_GLOBAL", "/dev/null",
                        "GIT_AUTHOR_NAME", "test",
                        "GIT_AUTHOR_EMAIL", "test@example.invalid",
                        "GIT_COMMITTER_NAME", "test",
                        "GIT_COMMITTER_EMAIL", "test@example.invalid"));
    }

    /** A git repository on the branch main, with a space in its path. */
    static Folder repository(Path parent) throws IOException {
        var folder = new Folder(Files.createDirectories(parent.resolve("my project")))
                .with("XDG_CACHE_HOME", Built.CACHE.toString());
        folder.succeed("git", "init", "-q", "-b", "main");
        return folder.write(".gitignore", "target/\nbuild/\n.gradle/\n.kotlin/\n");
    }

    static void assumeInstalled(String program) {
        assumeTrue(Child.onPath(program).isPresent(), "Skipped: there is no " + program + " on the PATH");
    }

    Folder with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Folder(path, more);
    }

    Folder write(String file, String text) throws IOException {
        Files.createDirectories(path.resolve(file).getParent());
        Files.writeString(path.resolve(file), text);
        return this;
    }

    String read(String file) throws IOException {
        return Files.readString(path.resolve(file));
    }

    Folder commit() {
        succeed("git", "add", "--all");
        succeed("git", "commit", "-q", "-m", "Change");
        return this;
    }

    String succeed(String... command) {
        return run(command).expecting(0);
    }

    Ran maven(String... arguments) {
        var command = new ArrayList<>(List.of("mvn", "-B", "-ntp", "-Dmaven.repo.local=" + Built.REPOSITORY));
        command.addAll(List.of(arguments));
        return run(command.toArray(String[]::new));
    }

    Ran run(String... command) {
        try {
            Path output = Files.createTempFile("gainsay-test", ".out");
            var builder = new ProcessBuilder(command)
                    .directory(path.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            builder.environment().putAll(environment);
            try (Child child = Child.start(builder)) {
                return new Ran(
                        child.await(Duration.ofMinutes(15)).orElse(-1), new String(Files.readAllBytes(output), UTF_8));
            } finally {
                Files.delete(output);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
