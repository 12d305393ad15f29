package dev.gainsay.agent.internal.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;

/** Runs a test's main class in a guarded JVM. */
public final class GuardedRun {
    private GuardedRun() {}

    /** What it printed. It must end with status 0. */
    public static List<String> lines(Path scratch, Class<?> main, String... arguments) throws Exception {
        ProcessBuilder builder = new GuardedJvm(scratch)
                .command(Path.of(System.getProperty("java.home")), List.of("-XX:TieredStopAtLevel=1"), main)
                .redirectErrorStream(true);
        builder.command().addAll(List.of(arguments));
        Process process = builder.start();
        List<String> lines = process.inputReader()
                .lines()
                .filter(line -> !line.startsWith("WARNING") && !line.isEmpty())
                .toList();
        assertThat(process.waitFor()).as("%s", lines).isZero();
        return lines;
    }
}
