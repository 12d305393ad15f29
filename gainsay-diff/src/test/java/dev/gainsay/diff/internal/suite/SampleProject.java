package dev.gainsay.diff.internal.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.jvm.Environment;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A small project of the package {@code shop}, compiled, whose tests run with this JVM's JUnit and Mockito. */
public final class SampleProject {
    private static final Pattern NAME = Pattern.compile("(?:class|interface|enum|record) (\\w+)");
    private static final String HEADER = "package shop; import java.nio.file.*; import java.util.*; ";
    private static final String TEST_HEADER = HEADER
            + "import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; "
            + "import org.junit.jupiter.params.provider.*; import static org.junit.jupiter.api.Assertions.*; ";
    private static final List<Path> LIBRARIES = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.matches(".*(junit-|opentest4j|apiguardian|mockito|byte-buddy|objenesis)[^/]*\\.jar"))
            .map(Path::of)
            .toList();

    private SampleProject() {}

    /** Each text is one top-level type, and a test if its name ends so. The module holds a file {@code data.txt}. */
    public static TestSuite of(Path folder, String... types) throws IOException {
        Path classes = compile(folder, "main", HEADER, Stream.of(types).filter(type -> !isTest(type)));
        Path tests = compile(folder, "test", TEST_HEADER, Stream.of(types).filter(SampleProject::isTest));
        return new TestSuite(
                copy -> Files.writeString(
                        Files.createDirectories(copy.resolve("module")).resolve("data.txt"), "plums"),
                Path.of("module"),
                List.of(classes),
                List.of(tests),
                List.of(),
                LIBRARIES,
                Environment.CURRENT,
                List.of());
    }

    private static String nameOf(String type) {
        return NAME.matcher(type).results().findFirst().orElseThrow().group(1);
    }

    private static boolean isTest(String type) {
        return nameOf(type).endsWith("Test");
    }

    private static Path compile(Path folder, String part, String header, Stream<String> types) throws IOException {
        Path sources = Files.createDirectories(folder.resolve(part + "-sources/shop"));
        Path classes = Files.createDirectories(folder.resolve(part));
        String classPath = Stream.concat(Stream.of(folder.resolve("main")), LIBRARIES.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        List<String> arguments =
                new ArrayList<>(List.of("-g", "-proc:none", "-cp", classPath, "-d", classes.toString()));
        List<String> all = types.toList();
        for (String type : all) {
            arguments.add(Files.writeString(sources.resolve(nameOf(type) + ".java"), header + type)
                    .toString());
        }
        var errors = new ByteArrayOutputStream();
        if (!all.isEmpty()) {
            int exit = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
            assertThat(exit).as(errors.toString(UTF_8)).isZero();
        }
        return classes;
    }
}
