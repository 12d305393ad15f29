package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A command that runs in a process of its own. */
record Started(Process process, Path out, Path err) {
    /** Gainsay from the test's class path, for what needs a JVM to itself. */
    static Started gainsay(Path folder, String jvmOption, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                jvmOption,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        return in(folder, command.toArray(String[]::new));
    }

    static Started in(Path folder, String... command) throws IOException {
        Path out = Files.createTempFile("gainsay-test", ".out");
        Path err = Files.createTempFile("gainsay-test", ".err");
        var builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return new Started(builder.start(), out, err);
    }

    Ran finish() throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("finished").isTrue();
            String ours = Files.readString(err).replaceAll("(?m)^Picked up \\w+_OPTIONS:.*\n", "");
            return new Ran(process.exitValue(), Files.readString(out), ours);
        } finally {
            process.destroy();
            Files.delete(out);
            Files.delete(err);
        }
    }
}
