package dev.gainsay.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs every command and option of the manual through the launcher, and so with its class-data archives. */
@Tag("slow")
class CommandsTest {
    private static final String LAUNCHER = Built.LAUNCHER.toString();
    private static final String SUMS = """
            package shop;

            public class Sums {
                public static long total(int[] cents) {
                    long total = 0;
                    for (int i = 0; i < cents.length; i++) {
                        %s
                    }
                    return total;
                }
            }
            """;
    private static final String LIMITS = """
            package shop;

            public class Limits {
                public static int size(int cents) {
                    int size = Math.abs(cents);
                    assert size >= 0;
                    return size;
                }

                public static int none() {
                    return 0;
                }
            }
            """;

    private final Set<String> typed = new HashSet<>();
    private Folder project;

    @BeforeEach
    void changeAProject(@TempDir Path temp) throws IOException {
        project = Shop.writeOld(Folder.repository(temp), "")
                .write("src/main/java/shop/Sums.java", SUMS.formatted("total += cents[i];"))
                .write("src/main/java/shop/Limits.java", LIMITS)
                .write(".gitignore", "out/\n")
                .commit();
        Shop.writeNew(project, "")
                .write(
                        "src/main/java/shop/Sums.java",
                        SUMS.formatted("total = 0; for (int j = 0; j <= i; j++) total += cents[j];"))
                .write("out/input.json", "[1, {\"bad\": 2}]");
    }

    private String gainsay(int exit, String line) {
        List<String> words = List.of(line.split(" "));
        typed.addAll(words);
        return project.run(Stream.concat(Stream.of(LAUNCHER), words.stream()).toArray(String[]::new))
                .expecting(exit);
    }

    /** One test, since later commands read what earlier ones stored, and the last step asks what was left out. */
    @Test
    void everyDocumentedCommandAndOptionWorks() throws IOException {
        assertThat(gainsay(1, "diff main --only shop.Sums --cost --budget 30s --seed 1 --format json"))
                .contains("\"slower\"");
        assertThat(gainsay(
                        1,
                        "diff main --skip shop.Sums --strict --jobs 1 --no-cache --coverage --budget 20s --class-path out"
                                + " --command shop.Ids#next --question shop.Metrics"
                                + " --jvm-option=-Dmode=fast --build-jdk " + System.getProperty("java.home")))
                .contains(Shop.FINDING);
        assertThat(gainsay(0, "covers Shipping.java:5")).contains("gainsay diff");
        assertThat(gainsay(0, "report --format lcov")).contains("SF:src/main/java/shop/Shipping.java");
        gainsay(0, "report --output out/coverage.html");
        assertThat(project.read("out/coverage.html")).contains("Shipping");

        gainsay(1, "diff main --only shop.Shipping --budget 20s --shard 1/1 --format json --output out/1.json");
        for (String format : List.of("text", "json", "markdown", "sarif", "html", "junit")) {
            assertThat(gainsay(1, "merge out/1.json --format " + format))
                    .as(format)
                    .contains("cost(5000)");
        }
        gainsay(0, "merge out/1.json --fail-on removed");
        assertThat(gainsay(0, "accept")).contains("shop.Shipping#cost(int)");
        gainsay(0, "diff main --only shop.Shipping");

        assertThat(gainsay(1, "check --only shop.Limits#size --exceptions --fixtures shop.Limits --budget 20s"))
                .contains("Integer.MIN_VALUE");
        assertThat(gainsay(0, "explain shop.Limits#size")).contains("digraph");
        assertThat(gainsay(2, "cache why ShippingTest")).contains("ShippingTest");
        assertThat(gainsay(2, "mutate main")).contains("No tests were found");
        assertThat(gainsay(2, "diff main --tests out --no-tests")).contains("only one of them");
        gainsay(0, "cache clear");
        gainsay(0, "reduce out/input.json --exit 0 -- grep -q bad {}");
        assertThat(project.read("out/input.reduced.json")).isEqualToIgnoringNewLines("bad");

        List<String> documented = Pattern.compile("(?m)(?<=^\\| `|`, `)(?:gainsay (\\w+)|(--[a-z-]+))")
                .matcher(Files.readString(Built.ROOT.resolve("docs/cli.md")))
                .results()
                .map(name -> Objects.requireNonNullElse(name.group(1), name.group(2)))
                .toList();
        assertThat(documented).contains("diff", "--cost");
        assertThat(typed).map(word -> word.replaceFirst("=.*", "")).containsAll(documented);
    }

    @Test
    void aHostileMachineIsNamedOrOvercome() throws IOException {
        assertThat(project.with("GAINSAY_OPTS", "-Xmx1k")
                        .run(LAUNCHER, "diff", "main")
                        .expecting(2))
                .contains("GAINSAY_OPTS");
        assertThat(project.with("GAINSAY_OPTS", "-Xmx6m")
                        .run(LAUNCHER, "diff", "main")
                        .expecting(2))
                .contains("GAINSAY_OPTS=-Xmx");
        assertThat(gainsay(2, "diff main --jvm-option=-Xnonsense")).contains("--jvm-option");
        if (Files.exists(Path.of("/dev/full"))) {
            assertThat(project.run("sh", "-c", "\"$0\" diff main main --format json >/dev/full", LAUNCHER)
                            .expecting(2))
                    .contains("free space");
        }
        // The shell spells the name, so that this JVM's own locale does not matter.
        String inAccentedFolder =
                "d=$(printf 'caf\\303\\251') && cp -R src \"$d\" && cd \"$d\" && \"$0\" explain shop.Limits#none \"../$d\"";
        assertThat(project.with("LC_ALL", "C").succeed("sh", "-c", inAccentedFolder, LAUNCHER))
                .contains("digraph");
    }
}
