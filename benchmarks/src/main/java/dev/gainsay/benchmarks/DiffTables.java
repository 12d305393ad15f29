package dev.gainsay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How fast {@code gainsay diff} is, run through the launcher as a user runs it. */
public final class DiffTables {
    private static final Path WORK = Path.of("benchmarks/target/diff");
    private static final int SECONDS = 20;
    private static final int BARE_INPUTS = 10_000;

    /** Equivalent on both sides, in a way that the prover cannot show, so that no finding or proof ends a search. */
    private static final String SLUG = """
            package subject;
            public class Slug {
                public static String of(String title, int longest) {
                    StringBuilder slug = new StringBuilder();
                    for (int i = 0; %s; i++) {
                        char c = title.charAt(i);
                        slug.append(c >= 'a' && c <= 'z' ? c : '-');
                    }
                    return slug.toString();
                }
            }""";

    /** Both sides leave the same file, in ways that the prover cannot show to be the same. */
    private static final String NOTE = """
            package subject;
            import java.nio.file.*;
            public class Note {
                public static void save(int count) throws java.io.IOException { %s }
            }""";

    /** Bug fixes in published libraries: the artifact, two releases, and the method. */
    private static final String FIXES = """
            joda-time:joda-time 2.1 2.2 FieldUtils#safeMultiply
            joda-time:joda-time 2.1 2.2 MonthDay#plusMonths
            joda-time:joda-time 2.2 2.3 DateTimeZone#forOffsetHoursMinutes
            com.fasterxml.jackson.core:jackson-core 2.4.3 2.4.6 JsonPointer#compile
            org.apache.commons:commons-compress 1.8 1.8.1 TarUtils#parseOctal
            commons-net:commons-net 3.3 3.4 SubnetUtils#new
            commons-cli:commons-cli 1.2 1.3 OptionGroup#setSelected
            com.google.guava:guava 30.1.1-jre 31.1-jre HostAndPort#fromString
            org.json:json 20230618 20231013 JSONObject#stringToValue
            org.json:json 20210307 20211205 JSONArray#similar
            org.apache.httpcomponents:httpclient 4.5.2 4.5.3 URIBuilder#build
            """;

    /** The generic two-version harness that Jazzer needs. */
    public static final class Harness {
        private static final Method OLD = load("old");
        private static final Method NEW = load("new");

        private Harness() {}

        private static Method load(String side) {
            try {
                return new URLClassLoader(
                                new URL[] {WORK.resolve("slug-" + side).toUri().toURL()})
                        .loadClass("subject.Slug")
                        .getMethod("of", String.class, int.class);
            } catch (IOException | ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        public static void fuzzerTestOneInput(FuzzedDataProvider data) throws ReflectiveOperationException {
            int longest = data.consumeInt();
            String title = data.consumeRemainingAsString();
            if (!OLD.invoke(null, title, longest).equals(NEW.invoke(null, title, longest))) {
                throw new IllegalStateException("differs");
            }
        }
    }

    private DiffTables() {}

    static Table inputs() throws IOException, InterruptedException {
        Path old = compile("slug-old", Map.of("Slug", SLUG.formatted("i < title.length() && i < longest")));
        Path next =
                compile("slug-new", Map.of("Slug", SLUG.formatted("i < title.length() && slug.length() < longest")));
        double rate = inputsPerSecond(old, next);
        Table table = new Table("Search", "Inputs a second", "Gainsay's ratio");
        table.row("Gainsay, one worker | %,.0f | ", rate);
        for (int profile = 1; profile >= 0; profile--) {
            Forked theirs = Forked.run(
                    List.of(),
                    "com.code_intelligence.jazzer.Jazzer",
                    "--target_class=" + Harness.class.getName(),
                    "--instrumentation_includes=subject.**",
                    "-use_value_profile=" + profile,
                    "-max_total_time=" + SECONDS);
            double peer = theirs.number("Done (\\d+) runs") / theirs.seconds();
            table.row("Jazzer 0.30, value profile %s | %,.0f | %.1f", profile == 1 ? "on" : "off", peer, rate / peer);
        }
        return table;
    }

    static Table files() throws IOException, InterruptedException {
        String whole = "Files.writeString(Path.of(\"note\"), \"count=\" + count);";
        String inParts =
                "try (var out = Files.newBufferedWriter(Path.of(\"note\"))) { out.append(\"count=\").append(\"\" + count); }";
        double rate = inputsPerSecond(
                compile("note-old", Map.of("Note", NOTE.formatted(whole))),
                compile("note-new", Map.of("Note", NOTE.formatted(inParts))));
        Path file = Files.createTempFile("note", "");
        long start = System.nanoTime();
        for (int count = 0; count < 2 * BARE_INPUTS; count++) {
            Files.readString(Files.writeString(file, "count=" + count));
            Files.delete(file);
        }
        double bare = BARE_INPUTS / ((System.nanoTime() - start) / 1e9);
        Table table = new Table("Search", "Inputs a second", "Gainsay's ratio");
        table.row("Gainsay, one worker | %,.0f | ", rate);
        table.row("A bare loop in the temporary folder | %,.0f | %.1f", bare, rate / bare);
        return table;
    }

    private static double inputsPerSecond(Path old, Path next) throws IOException, InterruptedException {
        Forked ours = Forked.of(diff(old, next, "--jobs", "1", "--budget", SECONDS + "s", "--format", "json"));
        if (!ours.output().contains("\"verdict\" : \"tested\"")) {
            throw new IllegalStateException(
                    "The search ended early, so its start-up would be measured:\n" + ours.output());
        }
        return ours.number("\"inputs\" : (\\d+)") / ours.seconds();
    }

    static Table firstFinding() throws IOException, InterruptedException {
        Table table = new Table("Fix", "Seconds to the first finding");
        List<Double> times = new ArrayList<>();
        for (String line : FIXES.lines().toList()) {
            List<String> fix = List.of(line.split(" "));
            String old = fix.get(0) + ":" + fix.get(1);
            String next = fix.get(0) + ":" + fix.get(2);
            // Downloads are not what is measured.
            Forked.of(diff(old, next, "--only", fix.get(3), "--budget", "1ms"));
            long start = System.nanoTime();
            Process run = diff(old, next, "--only", fix.get(3), "--budget", "10s")
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            boolean found;
            try (Stream<String> progress = run.errorReader(UTF_8).lines()) {
                found = progress.anyMatch(said -> said.startsWith("Found a difference"));
            }
            double seconds = found ? (System.nanoTime() - start) / 1e9 : Double.POSITIVE_INFINITY;
            run.destroy();
            run.waitFor();
            times.add(seconds);
            table.row(
                    "%s %s to %s, `%s` | %s",
                    fix.get(0).replaceFirst(".*:", ""),
                    fix.get(1),
                    fix.get(2),
                    fix.get(3),
                    found ? String.format(Locale.ROOT, "%.1f", seconds) : "missed");
        }
        table.row("Median | %.1f", Table.median(times));
        return table;
    }

    static Table selection() throws IOException, InterruptedException {
        Table table = new Table("Sides", "Seconds to start, select and report");
        for (int classes : new int[] {10, 1000, 10_000}) {
            select(
                    table,
                    String.format(Locale.ROOT, "%,d classes that all reach one change", classes),
                    chain(classes, 1),
                    chain(classes, 2));
        }
        select(table, "Guava 31.1 to 32.1.3", "com.google.guava:guava:31.1-jre", "com.google.guava:guava:32.1.3-jre");
        return table;
    }

    private static void select(Table table, String name, Object old, Object next)
            throws IOException, InterruptedException {
        List<Double> times = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            ProcessBuilder command = diff(old, next, "--budget", "1ms");
            command.environment().put("GAINSAY_OPTS", "-Xmx700m");
            Forked run = Forked.of(command);
            run.number("Examining (\\d+)");
            times.add(run.seconds());
        }
        table.row("%s | %.1f", name, Table.median(times));
    }

    private static Path chain(int classes, int constant) throws IOException {
        return compile(
                "chain-" + classes + "-" + constant,
                IntStream.range(0, classes)
                        .boxed()
                        .collect(Collectors.toMap(
                                i -> "C" + i,
                                i ->
                                        "package subject; public class C%d { public static int f(int n) { return n > %d ? n : %s; } }"
                                                .formatted(i, i, i == 0 ? constant : "C" + i / 2 + ".f(n + 1)"))));
    }

    private static Path compile(String name, Map<String, String> sources) throws IOException {
        Path folder = Files.createDirectories(WORK.resolve(name + "-sources"));
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-d", WORK.resolve(name).toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        if (javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
                != 0) {
            throw new IllegalStateException(name + " does not compile.");
        }
        return WORK.resolve(name).toAbsolutePath();
    }

    static ProcessBuilder diff(Object... arguments) throws IOException {
        return new ProcessBuilder(Stream.concat(
                                Stream.of(Path.of("gainsay").toAbsolutePath(), "diff", "--seed", "1", "--no-cache"),
                                Stream.of(arguments))
                        .map(String::valueOf)
                        .toList())
                .directory(Files.createDirectories(WORK).toFile());
    }
}
