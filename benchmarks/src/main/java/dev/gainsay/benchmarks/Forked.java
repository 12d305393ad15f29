package dev.gainsay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What a class with a main method printed in a JVM of its own, and how long that ran. */
record Forked(String output, double seconds) {
    static Forked run(List<String> options, String main, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main));
        command.addAll(List.of(arguments));
        return of(new ProcessBuilder(command));
    }

    static Forked of(ProcessBuilder command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return new Forked(output, (System.nanoTime() - start) / 1e9);
    }

    /** The number in the first group of a pattern's last match. */
    double number(String regex) {
        return Pattern.compile(regex)
                .matcher(output)
                .results()
                .reduce((earlier, later) -> later)
                .map(match -> Double.parseDouble(match.group(1)))
                .orElseThrow(() -> new IllegalStateException("No " + regex + " in:\n" + output));
    }
}
