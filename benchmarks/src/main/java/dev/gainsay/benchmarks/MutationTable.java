package dev.gainsay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.internal.store.Disk;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code gainsay mutate} beside PIT on one project, each with one JVM for tests. These variables say what to run:
 *
 * <ul>
 *   <li>{@code MUTATION_PROJECT}: its folder. PIT runs its tests with no guard.
 *   <li>{@code MUTATION_CLASSES}: the classes to mutate, such as {@code com.acme.*}, with commas between patterns.
 *   <li>{@code MUTATION_SKIP_TESTS}: test classes to leave out, likewise.
 *   <li>{@code MUTATION_CLASS_PATH}: unless Maven builds it, its compiled classes, its tests, and their libraries with a launcher.
 *   <li>{@code GAINSAY}: the command, if not this checkout's.
 * </ul>
 */
final class MutationTable {
    private static final Path WORK = Path.of("benchmarks/target/mutation").toAbsolutePath();
    private static final String MUTATORS = "CONDITIONALS_BOUNDARY,NEGATE_CONDITIONALS,MATH,INCREMENTS,INVERT_NEGS,"
            + "VOID_METHOD_CALLS,EMPTY_RETURNS,FALSE_RETURNS,TRUE_RETURNS,NULL_RETURNS,PRIMITIVE_RETURNS";
    private static final Pattern TIMES = Pattern.compile("(\\d+)m([\\d.]+)s");

    /** One tool's run: the seconds between two lines of its log, and the processor time of all its JVMs. */
    private record Timed(double killing, double processor) {}

    private final Path project = Path.of(variable("MUTATION_PROJECT")).toAbsolutePath();
    private final String classes = variable("MUTATION_CLASSES");
    private final String skipped = System.getenv().getOrDefault("MUTATION_SKIP_TESTS", "");

    private MutationTable() {}

    static boolean hasProject() {
        return System.getenv("MUTATION_PROJECT") != null;
    }

    private static String variable(String name) {
        return Objects.requireNonNull(System.getenv(name), "Set " + name + ", as docs/benchmarks.md says.");
    }

    static Table table() throws IOException, InterruptedException {
        Files.createDirectories(WORK);
        return new MutationTable().measure();
    }

    private Table measure() throws IOException, InterruptedException {
        // The first run builds the project, which is not what is measured.
        Forked.of(new ProcessBuilder(launcher(), "mutate", "--skip=*").directory(project.toFile()));
        Timed tenth = gainsay("tenth", "--shard", "1/10");
        Timed ours = gainsay("all");
        Timed theirs = pit();
        List<MutantPairs.Fate> mine = MutantPairs.ofGainsay(WORK.resolve("all.json"));
        List<MutantPairs.Fate> peers = MutantPairs.ofPit(WORK.resolve("mutations.xml"));
        Table table = new Table(
                "Run",
                "Mutants",
                "Seconds to kill",
                "Mutants a second",
                "Times PIT",
                "CPU seconds, with the first run of the tests");
        double peer = peers.size() / theirs.killing;
        row(table, "PIT 1.30.2", peers.size(), theirs, peer);
        row(table, "Gainsay", mine.size(), ours, peer);
        row(
                table,
                "Gainsay, shard 1/10",
                MutantPairs.ofGainsay(WORK.resolve("tenth.json")).size(),
                tenth,
                peer);
        System.out.println(MutantPairs.agreement(mine, peers));
        return table;
    }

    private static void row(Table table, String name, int mutants, Timed run, double peer) {
        double rate = mutants / run.killing;
        table.row("%s | %,d | %.1f | %.1f | %.1f | %.0f", name, mutants, run.killing, rate, rate / peer, run.processor);
    }

    private static String launcher() {
        return System.getenv()
                .getOrDefault("GAINSAY", Path.of("gainsay").toAbsolutePath().toString());
    }

    /** With no budget, it examines no survivor. Only the build is recalled. */
    private Timed gainsay(String name, String... more) throws IOException, InterruptedException {
        Disk.delete(project.resolve(".gainsay/mutants"));
        List<String> command = new ArrayList<>(List.of(
                launcher(),
                "mutate",
                "--jobs=1",
                "--seed=1",
                "--budget=1ms",
                "--format=json",
                "--output=" + WORK.resolve(name + ".json")));
        command.addAll(List.of(more));
        Stream.of(classes.split(",")).forEach(pattern -> command.add("--only=" + pattern));
        Stream.of(skipped.split(","))
                .filter(pattern -> !pattern.isEmpty())
                .forEach(pattern -> command.add("--skip-tests=" + pattern));
        return timed(command, "Trying ", "The tests have killed");
    }

    /** An empty file of hosts keeps it from waiting for a name server, which Gainsay's guard never asks either. */
    private Timed pit() throws IOException, InterruptedException {
        String given = System.getenv("MUTATION_CLASS_PATH");
        String classPath = given != null
                ? given
                : String.join(
                        File.pathSeparator,
                        project.resolve("target/classes").toString(),
                        project.resolve("target/test-classes").toString(),
                        libraries(project, "test-compile"));
        List<String> entries = List.of(classPath.split(File.pathSeparator));
        return timed(
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        libraries(Path.of("benchmarks/pit"), "validate"),
                        "org.pitest.mutationtest.commandline.MutationCoverageReport",
                        "--classPath=" + String.join(",", entries),
                        "--mutableCodePaths=" + entries.get(0),
                        "--targetClasses=" + classes,
                        "--targetTests=*",
                        "--excludedTestClasses=" + (skipped.isEmpty() ? "none" : skipped),
                        "--mutators=" + MUTATORS,
                        "--jvmArgs=-Djdk.net.hosts.file="
                                + Files.writeString(WORK.resolve("hosts"), "127.0.0.1 localhost\n"),
                        "--threads=1",
                        "--sourceDirs=.",
                        "--outputFormats=XML",
                        "--reportDir=" + WORK),
                "Calculated coverage in",
                "Completed in");
    }

    private static String libraries(Path folder, String phase) throws IOException, InterruptedException {
        Path file = WORK.resolve("class-path");
        Files.deleteIfExists(file);
        Forked maven = Forked.of(new ProcessBuilder(
                        "mvn",
                        "-B",
                        "-q",
                        phase,
                        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                        "-Dmdep.outputFile=" + file)
                .directory(folder.toFile()));
        if (!Files.exists(file)) {
            throw new IllegalStateException("Maven failed in " + folder + ":\n" + maven.output());
        }
        return Files.readString(file).strip();
    }

    private Timed timed(List<String> command, String from, String to) throws IOException, InterruptedException {
        List<String> whole = new ArrayList<>(List.of("bash", "-c", "\"$@\"; times", "bash"));
        whole.addAll(command);
        Process process = new ProcessBuilder(whole)
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        List<String> log = new ArrayList<>();
        long start = 0;
        long nanos = 0;
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                log.add(line);
                start = line.contains(from) ? System.nanoTime() : start;
                nanos += line.contains(to) ? System.nanoTime() - start : 0;
            }
        }
        process.waitFor();
        if (start == 0 || nanos == 0) {
            throw new IllegalStateException("No mutant was tried:\n" + String.join("\n", log));
        }
        double processor = TIMES.matcher(log.get(log.size() - 1))
                .results()
                .mapToDouble(time -> 60 * Double.parseDouble(time.group(1)) + Double.parseDouble(time.group(2)))
                .sum();
        return new Timed(nanos / 1e9, processor);
    }
}
