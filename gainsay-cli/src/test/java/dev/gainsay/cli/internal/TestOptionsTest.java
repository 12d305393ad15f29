package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two folders of sources that differ only behind the digest of "sesame", which the new one's test knows. */
@Tag("slow")
class TestOptionsTest {
    private static final String JUNIT = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.matches(".*(junit-|opentest4j|apiguardian)[^/]*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));

    @TempDir
    static Path here;

    @BeforeAll
    static void writeBothSides() throws IOException {
        for (String side : List.of("old", "new")) {
            write(side + "/src/shop/Safe.java", """
                    package shop;
                    public class Safe {
                        public static String open(String word) {
                            return java.util.UUID.nameUUIDFromBytes(word.getBytes()).toString().equals("%s") ? "%s" : "";
                        }
                    }""".formatted(UUID.nameUUIDFromBytes("sesame".getBytes(UTF_8)), side));
        }
        write(
                "new/test/shop/SafeTest.java",
                "package shop; class SafeTest { @org.junit.jupiter.api.Test void opens() { Safe.open(\"sesame\"); } }");
    }

    private static void write(String file, String text) throws IOException {
        Files.createDirectories(here.resolve(file).getParent());
        Files.writeString(here.resolve(file), text);
    }

    private static Ran diff(String next, String... options) {
        return Ran.gainsay(
                here,
                Stream.concat(
                                Stream.of("diff", "old", next, "--seed", "1", "--jobs", "1", "--no-cache"),
                                Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void aProjectsTestsAreUsedUnlessThatIsDeclined() {
        Ran learning = diff("new", "--class-path", JUNIT, "--budget", "5m");
        Ran declining = diff("new", "--class-path", JUNIT, "--budget", "2s", "--no-tests");

        assertThat(learning.out()).as(learning.err()).contains("Safe.open(\"sesame\")");
        assertThat(declining.out() + declining.err())
                .contains("Examining 1 method")
                .doesNotContain("sesame", "Recorded");
    }

    @Test
    void testsMayBeNamedWithTheirLibraries() {
        String tests = here.resolve("more tests").toString();
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-implicit:none",
                        "-cp",
                        JUNIT,
                        "-sourcepath",
                        here.resolve("new/src").toString(),
                        "-d",
                        tests,
                        here.resolve("new/test/shop/SafeTest.java").toString());
        Ran ran = diff("new/src", "--tests", "more tests" + File.pathSeparator + JUNIT, "--budget", "5m");

        assertThat(exit).isZero();
        assertThat(ran.out()).as(ran.err()).contains("Safe.open(\"sesame\")");
    }

    @Test
    void refusesTestsThatAreMissingOrDeclined() {
        diff("new", "--tests", "absent.jar").assertRefused("absent.jar", "--tests");
        diff("new", "--tests", "").assertRefused("--tests is empty");
        diff("new", "--tests", "new", "--no-tests").assertRefused("--tests", "--no-tests");
    }
}
