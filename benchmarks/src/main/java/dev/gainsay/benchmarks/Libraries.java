package dev.gainsay.benchmarks;

import com.code_intelligence.jazzer.Jazzer;
import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.gainsay.agent.internal.guard.GuardedJvm;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Inputs a second on the parsers of published libraries, by {@code gainsay diff} and by Jazzer with a harness for both versions. */
public final class Libraries {
    private static final Path WORK = Path.of("benchmarks/target/libraries").toAbsolutePath();
    private static final int SECONDS = Integer.getInteger("seconds", 20);

    /** A method that takes one text, in two releases. {@code needs} are the coordinates of what both depend on. */
    private record EntryPoint(
            String artifact,
            String old,
            String next,
            String type,
            String method,
            Class<?> parameter,
            List<String> needs) {
        EntryPoint(
                String artifact,
                String old,
                String next,
                String type,
                String method,
                Class<?> parameter,
                String... needs) {
            this(artifact, old, next, type, method, parameter, List.of(needs));
        }
    }

    private static final List<EntryPoint> ALL = List.of(
            new EntryPoint(
                    "com.google.code.gson:gson",
                    "2.10",
                    "2.10.1",
                    "com.google.gson.JsonParser",
                    "parseString",
                    String.class),
            new EntryPoint("org.jsoup:jsoup", "1.17.1", "1.17.2", "org.jsoup.Jsoup", "parseBodyFragment", String.class),
            new EntryPoint("org.yaml:snakeyaml", "2.3", "2.4", "org.yaml.snakeyaml.Yaml", "compose", Reader.class),
            new EntryPoint(
                    "com.fasterxml.jackson.core:jackson-databind",
                    "2.18.1",
                    "2.18.2",
                    "com.fasterxml.jackson.databind.ObjectMapper",
                    "readTree",
                    String.class,
                    "com.fasterxml.jackson.core:jackson-core:2.18.2",
                    "com.fasterxml.jackson.core:jackson-annotations:2.18.2"),
            new EntryPoint(
                    "org.apache.commons:commons-configuration2",
                    "2.10.1",
                    "2.11.0",
                    "org.apache.commons.configuration2.INIConfiguration",
                    "read",
                    Reader.class,
                    "org.apache.commons:commons-lang3:3.14.0",
                    "org.apache.commons:commons-text:1.12.0",
                    "commons-logging:commons-logging:1.3.2"));

    /** Runs in a guarded JVM. Like {@code diff}, it makes a new receiver for each input, and looks at the result. */
    public static final class Harness {
        private static final List<Method> SIDES = new ArrayList<>();
        private static boolean armed;

        private Harness() {}

        public static void fuzzerInitialize() throws IOException, ReflectiveOperationException {
            EntryPoint entry = ALL.get(Integer.getInteger("entry"));
            Path folder = Path.of(System.getProperty("jars"));
            for (String version : List.of(entry.old(), entry.next())) {
                List<URL> jars = new ArrayList<>();
                for (String coordinates : classPath(entry, version)) {
                    jars.add(folder.resolve(fileName(coordinates)).toUri().toURL());
                }
                // Jazzer's probes are on the boot class path.
                SIDES.add(new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
                        .loadClass(entry.type())
                        .getMethod(entry.method(), entry.parameter()));
            }
        }

        public static void fuzzerTestOneInput(FuzzedDataProvider data)
                throws IOException, ReflectiveOperationException {
            String text = data.consumeRemainingAsString();
            if (!armed) {
                // Only now has Jazzer unpacked its native libraries. None of the library's code has run yet.
                GuardedJvm.arm(List.of(Path.of(System.getProperty("jars"))));
                armed = true;
            }
            for (Method side : SIDES) {
                outcome(side, text);
            }
        }

        private static String outcome(Method method, String text) throws ReflectiveOperationException {
            try {
                Object receiver = Modifier.isStatic(method.getModifiers())
                        ? null
                        : method.getDeclaringClass().getConstructor().newInstance();
                Object argument = method.getParameterTypes()[0] == Reader.class ? new StringReader(text) : text;
                return String.valueOf(method.invoke(receiver, argument));
            } catch (InvocationTargetException thrown) {
                return thrown.getTargetException().getClass().getName();
            } catch (StackOverflowError cyclic) {
                return "cyclic";
            }
        }
    }

    private Libraries() {}

    static Table table() throws IOException, InterruptedException {
        Table table = new Table("Entry point", "Gainsay", "Jazzer 0.30", "Gainsay's ratio");
        for (int i = 0; i < Math.min(ALL.size(), Integer.getInteger("libraries", ALL.size())); i++) {
            EntryPoint entry = ALL.get(i);
            double ours = ofGainsay(entry);
            double peer = ofJazzer(i);
            table.row(
                    "%s %s to %s, `%s` | %,.0f | %,.0f | %.2f",
                    entry.artifact().replaceFirst(".*:", ""),
                    entry.old(),
                    entry.next(),
                    entry.method(),
                    ours,
                    peer,
                    ours / peer);
        }
        return table;
    }

    private static double ofGainsay(EntryPoint entry) throws IOException, InterruptedException {
        List<Object> arguments = new ArrayList<>(List.of(
                jar(entry.artifact() + ":" + entry.old()),
                jar(entry.artifact() + ":" + entry.next()),
                "--only",
                entry.type() + "#" + entry.method(),
                "--jobs",
                1,
                "--no-tests",
                "--budget",
                SECONDS + "s",
                "--format",
                "json"));
        List<Path> needed = new ArrayList<>();
        for (String coordinates : entry.needs()) {
            needed.add(jar(coordinates));
        }
        if (!needed.isEmpty()) {
            arguments.add("--class-path="
                    + needed.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        }
        Forked run = Forked.of(DiffTables.diff(arguments.toArray()));
        Pattern inputs = Pattern.compile("\"inputs\" : (\\d+)");
        run.number(inputs.pattern());
        return inputs.matcher(run.output())
                        .results()
                        .mapToLong(match -> Long.parseLong(match.group(1)))
                        .sum()
                / run.seconds();
    }

    private static double ofJazzer(int index) throws IOException, InterruptedException {
        String type = ALL.get(index).type();
        ProcessBuilder command = new GuardedJvm(Files.createTempDirectory(WORK, "jazzer"))
                .command(
                        Path.of(System.getProperty("java.home")),
                        List.of(
                                "-XX:-DisableAttachMechanism",
                                "-Djdk.attach.allowAttachSelf=true",
                                "-Dentry=" + index,
                                "-Djars=" + WORK),
                        Jazzer.class);
        command.command()
                .addAll(List.of(
                        "--target_class=" + Harness.class.getName(),
                        "--instrumentation_includes=" + type.replaceFirst("^(\\w+\\.\\w+)\\..*", "$1") + ".**",
                        "-seed=1",
                        "-max_total_time=" + SECONDS));
        // Attaching to a JVM takes a signal.
        command.command().remove("-Xrs");
        Forked run = Forked.of(command);
        return run.number("Done (\\d+) runs") / run.seconds();
    }

    private static List<String> classPath(EntryPoint entry, String version) {
        return Stream.concat(Stream.of(entry.artifact() + ":" + version), entry.needs().stream())
                .toList();
    }

    private static String fileName(String coordinates) {
        return coordinates.replaceFirst("[^:]*:", "").replace(':', '-') + ".jar";
    }

    private static Path jar(String coordinates) throws IOException, InterruptedException {
        Path jar = Files.createDirectories(WORK).resolve(fileName(coordinates));
        if (!Files.exists(jar)) {
            Forked copy = Forked.of(new ProcessBuilder(
                            "mvn",
                            "-B",
                            "-q",
                            "dependency:copy",
                            "-Dartifact=" + coordinates,
                            "-DoutputDirectory=" + WORK)
                    .directory(WORK.toFile()));
            if (!Files.exists(jar)) {
                throw new IOException("Cannot fetch " + coordinates + ":\n" + copy.output());
            }
        }
        return jar;
    }
}
