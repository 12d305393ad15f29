package dev.gainsay.benchmarks.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Prints what {@code gainsay reduce} and C-Vise make of the same files, each with one job. Run it from the repository's
 * root. An argument is a pattern for the rows to print, such as {@code gun.c} or {@code gainsay}.
 */
public final class ReduceTable {
    private ReduceTable() {}

    public static void main(String[] arguments) throws IOException {
        Pattern wanted = Pattern.compile(arguments.length == 0 ? "" : arguments[0]);
        Path work = Files.createTempDirectory(
                Files.createDirectories(Path.of("target").toAbsolutePath()), "reduce-");
        System.out.println("| File | Bytes | Reducer | Bytes left | Without white space | Runs | Result |");
        System.out.println("|---|--:|---|--:|--:|--:|---|");
        for (Sample sample : Sample.all(work)) {
            for (String reducer : List.of("gainsay", "cvise")) {
                if (wanted.matcher(sample.name() + " " + reducer).find()) {
                    row(sample, reducer, Files.createTempDirectory(work, reducer));
                }
            }
        }
    }

    private static void row(Sample sample, String reducer, Path folder) throws IOException {
        Path file = Files.copy(sample.file(), folder.resolve(sample.name()));
        Path results = Files.createDirectory(folder.resolve("result"));
        Path script = folder.resolve("test.sh");
        List<String> command = new ArrayList<>();
        if (reducer.equals("gainsay")) {
            command.addAll(List.of(
                    Path.of("gainsay").toAbsolutePath().toString(), "reduce", sample.name(), "--trace", "--script"));
            command.addAll(List.of("--output", results.resolve(sample.name()).toString(), "--", script.toString()));
        } else {
            // C-Vise reduces in place. It shortens names only when asked to.
            results = folder;
            command.addAll(List.of("cvise", "--n", "1", "--renaming", "--tidy", script.toString(), sample.name()));
            if (!file.toString().endsWith(".c")) {
                command.add("--not-c");
            }
        }
        int runs;
        try (var referee = new Referee(sample, script)) {
            Files.writeString(folder.resolve("log"), Sample.run(command, folder));
            runs = referee.runs();
        }
        if (!sample.isShownIn(results)) {
            throw new IllegalStateException("The result in " + results + " does not show the error: see the log.");
        }
        String result = Files.readString(results.resolve(sample.name()), ISO_8859_1);
        System.out.printf(
                "| %s | %,d | %s | %,d | %,d | %,d | `%s` |%n",
                sample.name(),
                Files.size(sample.file()),
                reducer,
                result.length(),
                result.replaceAll("\\s", "").length(),
                runs,
                new String(result.getBytes(ISO_8859_1), UTF_8).strip().replaceAll("\\s+", " "));
    }
}
