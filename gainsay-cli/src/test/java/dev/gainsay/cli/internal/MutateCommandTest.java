package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One project with no build, whose change since its first commit has a gap in its tests. */
@Tag("slow")
class MutateCommandTest {
    private static final String JUNIT = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.matches(".*(junit-|opentest4j|apiguardian)[^/]*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));
    private static final String PARCEL = """
            package shop;
            public class Parcel {
                public static int untouched() { return 1; }
                %s
            }
            """;

    @TempDir
    static Path temp;

    private static Path project;
    private static Ran first;

    @BeforeAll
    static void mutateAChange() throws Exception {
        project = temp.resolve("a shop");
        write("src/shop/Parcel.java", PARCEL.formatted(""));
        for (String command :
                List.of("init -b main", "add .", "-c user.name=A -c user.email=a@example.com commit -m first")) {
            assertThat(new ProcessBuilder(("git " + command).split(" ", -1))
                            .directory(project.toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        write(
                "src/shop/Parcel.java",
                PARCEL.formatted("public static int cents(int grams) { return grams > 2000 ? 1150 : 695; }")
                        .replace("\n", "\r\n"));
        write("test/shop/ParcelTest.java", """
                package shop;
                class ParcelTest {
                    @org.junit.jupiter.api.Test void heavy() { org.junit.jupiter.api.Assertions.assertEquals(1150, Parcel.cents(2001)); }
                }
                """);
        first = mutate();
    }

    private static void write(String file, String text) throws IOException {
        Files.createDirectories(project.resolve(file).getParent());
        Files.writeString(project.resolve(file), text);
    }

    private static Ran mutate(String... options) {
        return Ran.gainsay(
                project,
                Stream.concat(
                                Stream.of(
                                        "mutate",
                                        "main",
                                        "--seed",
                                        "1",
                                        "--jobs",
                                        "1",
                                        "--budget",
                                        "5m",
                                        "--class-path",
                                        JUNIT),
                                Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void showsWhatTheTestsMissInTheChangedLines() {
        assertThat(first.exit()).as(first.err()).isEqualTo(Exit.FINDING);
        assertThat(first.out())
                .contains(
                        """
                src/shop/Parcel.java:4: > becomes >= (survived)
                  Parcel.cents(2000)
                    real:   returns 695
                    mutant: returns 1150
                """,
                        "695 becomes 696 (unreached)",
                        "killed 4 of 6 mutants (66%) in the lines changed since main.")
                .doesNotContain("Parcel.java:3");
        assertThat(mutate("--fail-on", "undecided").exit()).isZero();
    }

    @Test
    void mergesShardsIntoEveryFormat() {
        for (String shard : List.of("1", "2")) {
            mutate("--shard", shard + "/2", "--format", "json", "--output", "../" + shard);
        }
        Ran merged = Ran.gainsay(temp, "merge", "1", "2");
        assertThat(merged.exit()).isEqualTo(Exit.FINDING);
        assertThat(merged.out()).isEqualTo(first.out());
        assertThat(Ran.gainsay(temp, "merge", "1", "2", "--format", "markdown").out())
                .contains("since `main`", "-   real:   returns 695");
        assertThat(Ran.gainsay(temp, "merge", "1", "2", "--format", "sarif").out())
                .contains("\"ruleId\" : \"survived\"", "\"uri\" : \"src/shop/Parcel.java\"", "\"startLine\" : 4");
        assertThat(Ran.gainsay(temp, "merge", "1", "2", "--format", "html").out())
                .contains("Parcel.cents(2000)");
        Ran.gainsay(temp, "merge", "1").assertRefused("missing");
    }

    @Test
    void writesFewTestsThatKillEveryMutantWithAnExample() throws IOException {
        mutate("--format", "junit", "--output", "test");
        Path written = project.resolve("test/shop/ParcelMutationTest.java");
        try {
            assertThat(written)
                    .content()
                    .containsOnlyOnce("@org.junit.jupiter.api.Test")
                    .contains("// Kills src/shop/Parcel.java:4: > becomes >=");
            Ran again = mutate();
            assertThat(again.out()).contains("killed 6 of 6");
            assertThat(again.exit()).isZero();
        } finally {
            Files.deleteIfExists(written);
        }
    }

    @Test
    void namesTheCauseWhereItCannotRun(@TempDir Path other) throws IOException {
        Ran.gainsay(project, "mutate", "nowhere").assertRefused("revision named nowhere");
        mutate("--fail-on", "differs").assertRefused("--fail-on");
        Files.writeString(other.resolve("Lone.java"), "class Lone { int one() { return 1; } }");
        Ran untested = Ran.gainsay(other, "mutate");
        Files.writeString(other.resolve("Lone.java"), "class Lone { int one() { return \"\"; } }");
        Ran broken = Ran.gainsay(other, "mutate");

        assertThat(List.of(untested.exit(), broken.exit())).containsOnly(Exit.BAD_INPUT);
        assertThat(untested.err()).contains("No tests were found");
        assertThat(broken.err()).contains("incompatible types");
    }
}
