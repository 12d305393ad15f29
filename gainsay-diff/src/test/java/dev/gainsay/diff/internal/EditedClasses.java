package dev.gainsay.diff.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.internal.store.DataFolder;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Two compiled versions of some classes, written as one text in which {@code «old¦new»} marks each edit, and runs of the
 * pipeline over them. No run is meant to spend its budget: it ends when every method is settled, or has had its inputs.
 */
public final class EditedClasses {
    private static final Pattern EDIT = Pattern.compile("«([^»¦]*)¦([^»]*)»");
    private static final Pattern NAME = Pattern.compile("(?:class|interface|enum|record) (\\w+)");
    static final Listener SILENT = new Listener() {
        @Override
        public void say(String line) {}

        @Override
        public void update(double done, String status) {}
    };

    private final Path folder;
    private final List<Path> jars;
    private List<String> skip = List.of();
    private List<String> fixtures = List.of();
    private Set<String> accepted = Set.of();
    private Shard shard;
    private long inputsPerMethod = 30_000;
    private StorageOptions storage;

    private EditedClasses(Path folder, List<Path> jars) {
        this.jars = jars;
        this.folder = folder;
    }

    /** Each text is one top-level type of the package {@code shop}, unless it names another. The classes go to the folders old and new. */
    public static EditedClasses of(Path folder, String... types) throws IOException {
        return using(List.of(), folder, types);
    }

    /** The same for classes that use some jars. */
    public static EditedClasses using(List<Path> jars, Path folder, String... types) throws IOException {
        for (String side : List.of("old", "new")) {
            Path sources = Files.createDirectories(folder.resolve(side + "-sources"));
            List<String> arguments = new ArrayList<>(List.of(
                    "-g",
                    "-proc:none",
                    "-encoding",
                    "UTF-8",
                    "-cp",
                    jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                    "-d",
                    folder.resolve(side).toString()));
            for (String type : types) {

                Matcher edits = EDIT.matcher(type);
                String body = edits.replaceAll(side.equals("old") ? "$1" : "$2");
                if (body.isBlank()) {
                    continue;
                }
                String name =
                        NAME.matcher(body).results().findFirst().orElseThrow().group(1);
                String text = (body.startsWith("package ") ? body : "package shop; " + body)
                        .replaceFirst(";", "; import java.io.*; import java.util.*; import java.util.function.*;");
                arguments.add(
                        Files.writeString(sources.resolve(name + ".java"), text).toString());
            }
            var errors = new ByteArrayOutputStream();
            int exit = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
            assertThat(exit).as(errors.toString(UTF_8)).isZero();
        }
        return new EditedClasses(folder, jars);
    }

    /** Moves a top-level package to the folders old-library and new-library, which are on the class path and not examined. */
    public EditedClasses library(String name) throws IOException {
        for (String side : List.of("old", "new")) {
            Files.move(
                    folder.resolve(side).resolve(name),
                    Files.createDirectories(folder.resolve(side + "-library")).resolve(name));
        }
        return this;
    }

    /** The same for a library that both sides have in one place. */
    public EditedClasses unchangedLibrary(String name) throws IOException {
        library(name);
        Files.move(folder.resolve("old-library"), folder.resolve("library"));
        Files.move(folder.resolve("new-library"), folder.resolve("unused"));
        return this;
    }

    public EditedClasses skip(String... patterns) {
        skip = List.of(patterns);
        return this;
    }

    public EditedClasses fixtures(String... classes) {
        fixtures = List.of(classes);
        return this;
    }

    public EditedClasses accept(Set<String> lines) {
        accepted = lines;
        return this;
    }

    public EditedClasses shard(int index, int count) {
        shard = new Shard(index, count);
        return this;
    }

    /** Has runs keep their verdicts in a folder, and use those that are there. */
    public EditedClasses caching(Path store) {
        storage = new StorageOptions(new DataFolder(store), true, true, false, List.of());
        return this;
    }

    /** For methods that are neither proved nor found to differ. */
    public EditedClasses inputsPerMethod(long most) {
        inputsPerMethod = most;
        return this;
    }

    public Report diff() throws IOException, InterruptedException {
        return run(Pipeline.diff(side("old"), side("new"), options(), false, SILENT));
    }

    /** Of the new side. */
    public Report check() throws IOException, InterruptedException {
        return run(Pipeline.check(side("new"), options(), false, SILENT));
    }

    /** The methods of a diff, by simple class name, a dot and the method's name. */
    public Map<String, Reported> methods() throws IOException, InterruptedException {
        Map<String, Reported> methods = new TreeMap<>();
        for (MethodResult result : diff().methods()) {
            methods.put(
                    result.method().type().replace("shop.", "") + "."
                            + result.method().name(),
                    new Reported(result));
        }
        return methods;
    }

    private Report run(Pipeline pipeline) throws IOException, InterruptedException {
        return pipeline.run(Files.createTempDirectory(folder, "scratch"));
    }

    private SideBuild side(String name) {
        List<Path> classPath = Stream.concat(
                        Stream.of(folder.resolve(name), folder.resolve(name + "-library"), folder.resolve("library")),
                        jars.stream())
                .filter(Files::exists)
                .toList();
        return new SideBuild(name, classPath.subList(0, 1), classPath, Environment.CURRENT);
    }

    private Options options() {
        Filter filter = new Filter(List.of(), skip, shard);
        return new Options(filter, Duration.ofMinutes(5), 1, 1, fixtures, false, accepted, storage, inputsPerMethod);
    }

    /** One method of a report, as text. */
    public record Reported(MethodResult result) {
        public String verdict() {
            return result.verdict().word();
        }

        public String reason() {
            return result.reason();
        }

        public String notes() {
            return result.notes().toString();
        }

        public String examples() {
            return result.examples().toString();
        }

        /** Its first example on one line, as {@code code => old / new}, without packages. */
        public String example() {
            assertThat(verdict()).as(result.toString()).isEqualTo("differs");
            ReplayedExample first = result.examples().get(0);
            return (first.code() + " => " + first.old() + " / " + first.next())
                    .replaceAll("\\s+", " ")
                    .replaceAll("\\b(shop|java\\.[a-z.]+)\\.(?=[A-Z])", "");
        }
    }
}
