package dev.gainsay.project.internal.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gainsay.internal.BadInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** These run on every system, and matter most on Windows. */
class ChildProcessesTest {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    @TempDir
    Path folder;

    /** Prints its arguments. */
    static final class Echo {
        private Echo() {}

        public static void main(String[] words) {
            List.of(words).forEach(System.out::println);
        }
    }

    /** Starts a process that outlives it, and prints that one's id. */
    static final class Parent {
        private Parent() {}

        public static void main(String[] words) throws Exception {
            if (words.length == 0) {
                System.out.println(new ProcessBuilder(JAVA, Parent.class.getName(), "stay")
                        .start()
                        .pid());
            } else {
                Thread.sleep(60_000);
            }
        }
    }

    private Child start(List<String> program, List<String> words) {
        List<String> command = new ArrayList<>(program);
        command.addAll(words);
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile());
        builder.environment().put("CLASSPATH", new File("target/test-classes").getAbsolutePath());
        return Child.start(builder);
    }

    private void assertArrive(List<String> program, String... words) throws IOException {
        try (Child child = start(program, List.of(words))) {
            assertThat(child.await(Duration.ofMinutes(1))).hasValue(0);
        }
        assertThat(Files.readAllLines(folder.resolve("out"))).containsExactly(words);
    }

    @Test
    void aProgramGetsItsWordsUnchanged() throws IOException {
        assertArrive(
                List.of(JAVA, Echo.class.getName()),
                "say \"hi\"",
                "\"quoted\"",
                "a\\\"b",
                "my folder\\",
                "",
                "a&b",
                "%OS%");
    }

    @Test
    void aScriptIsFoundByItsBareNameAndRunsNoneOfItsWords() throws IOException {
        Path bin = Files.createDirectory(folder.resolve("my tools"));
        Files.writeString(bin.resolve("build.cmd"), "@\"" + JAVA + "\" " + Echo.class.getName() + " %*\r\n");
        Files.writeString(
                        bin.resolve("build"), "#!/bin/sh\nexec '" + JAVA + "' '" + Echo.class.getName() + "' \"$@\"\n")
                .toFile()
                .setExecutable(true);

        assertArrive(List.of("./my tools/build"), "-Dtest=A|B", "R&D", "a>b", "(x)", "my folder\\", "plain");
    }

    @Test
    void endsAProcessWhoseParentHasGone() throws IOException {
        assumeTrue(
                File.separatorChar == '\\' || Child.onPath("setsid").isPresent(),
                "Skipped: orphans can only be found with setsid");
        ProcessHandle orphan;
        try (Child child = start(List.of(JAVA, Parent.class.getName()), List.of())) {
            assertThat(child.await(Duration.ofMinutes(1))).hasValue(0);
            String id = Files.readString(folder.resolve("out")).strip();
            orphan = ProcessHandle.of(Long.parseLong(id)).orElseThrow();
            assertThat(orphan.info().command()).isPresent();
        }
        // An ended process that nobody has collected yet still has an id, but no command.
        assertThat(orphan.isAlive() && orphan.info().command().isPresent()).isFalse();
    }

    @Test
    void aWordThatABatchFileWouldReadIsRefused() {
        assertThatThrownBy(() -> WindowsCommand.spelled(List.of("mvn.cmd", "-Dhome=%HOME%")))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("-Dhome=%HOME%");
    }
}
