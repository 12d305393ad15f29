package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gainsay.project.internal.process.Child;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LcovTest {
    private static final String NESTED = """
            public class Nested {
                record Pair(int a, int b) {}
                enum Side { LEFT, RIGHT }
                static int neverCalled() {
                    return 1;
                }
                static final List<Object> KEPT = new ArrayList<>();
                static void keep(int n) {
                    KEPT.add((Runnable) () -> System.out.println(n > 0 ? 1 : 2));
                    KEPT.add((Runnable) () -> {
                        System.out.println(n);
                    });
                    KEPT.add(new Object() { public String toString() { return ""; } });
                    KEPT.add(new Object() {
                        public String toString() {
                            return "";
                        }
                    });
                    KEPT.add(new Pair(n, Side.LEFT.ordinal()).a());
                }
                static int last() { return 0; }
            }
            """;

    @Test
    void genhtmlAcceptsFunctionsWithinFunctions(@TempDir Path folder) throws Exception {
        Project project =
                new Project(folder).write(NESTED, "class NestedTest { @Test void keeps() { Nested.keep(1); } }");
        project.test("gainsay.coverage=true").passed();
        project.gainsay("report", "--output", "lcov.info").ok();

        assertThat(Files.readString(folder.resolve("lcov.info")))
                .contains(
                        "FN:5,shop/Nested::neverCalled()I\n",
                        "FN:16,16,shop/Nested$2::toString",
                        "FN:21,shop/Nested::last()I\n")
                .doesNotContain("lambda", "Nested$1::toString");
        assumeTrue(Child.onPath("genhtml").isPresent(), "Skipped: there is no genhtml on the PATH");
        Process genhtml = new ProcessBuilder("genhtml", "--branch-coverage", "--output-directory", "html", "lcov.info")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(genhtml.getInputStream().readAllBytes(), UTF_8);
        assertThat(genhtml.waitFor()).as(said).isZero();
    }
}
