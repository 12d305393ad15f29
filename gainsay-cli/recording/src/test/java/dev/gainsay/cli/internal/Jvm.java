package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A running {@link Rig}. */
final class Jvm implements AutoCloseable {
    /** What came of each test method, by its name, and all that was printed. */
    record Results(Map<String, String> all, String said) {
        Set<String> with(String result) {
            return all.keySet().stream()
                    .filter(test -> all.get(test).equals(result))
                    .collect(Collectors.toCollection(TreeSet::new));
        }

        /** The tests that were run. */
        Set<String> ran() {
            Set<String> ran = with("passed");
            ran.addAll(with("failed"));
            return ran;
        }

        Results passed() {
            assertThat(all).as(said).isNotEmpty().doesNotContainValue("failed");
            return this;
        }
    }

    private static Jvm shared;

    private final Process process;
    private final BufferedReader answers;

    Jvm(Map<String, String> environment, List<String> prefix, String... options) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-ea",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", Project.CLASS_PATH, Rig.class.getName()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(environment);
        process = builder.start();
        answers = process.inputReader(UTF_8);
    }

    /** One for the tests that need none of their own. It ends with this JVM, when its input does. */
    static synchronized Jvm shared() throws IOException {
        if (shared == null) {
            shared = new Jvm(Map.of(), List.of());
        }
        return shared;
    }

    void start(Project project, String classes, String... parameters) throws IOException {
        String request = Stream.concat(Stream.of(project.folder().toString(), classes), Stream.of(parameters))
                .collect(Collectors.joining("\t", "", "\n"));
        process.getOutputStream().write(request.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    Results await() throws IOException {
        Map<String, String> results = new TreeMap<>();
        StringBuilder said = new StringBuilder();
        for (String line = answers.readLine(); !Rig.END.equals(line); line = answers.readLine()) {
            assertThat(line).as("The JVM of the tests ended").isNotNull();
            String[] parts = line.split("\t", 2);
            if (parts.length < 2 || parts[0].equals("said")) {
                said.append(parts[parts.length - 1]).append('\n');
            } else {
                results.put(parts[1], parts[0]);
            }
        }
        return new Results(results, said.toString());
    }

    Results run(Project project, String... parameters) throws IOException {
        start(project, ".*", parameters);
        return await();
    }

    long pid() {
        return process.pid();
    }

    /** As {@code kill -9} does. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
