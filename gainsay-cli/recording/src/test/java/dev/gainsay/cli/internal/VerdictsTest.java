package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code diff} and {@code check} keep. */
class VerdictsTest {
    private static final String PRICE = """
            public class Price {
                public static int twice(int n) {
                    return n + n;
                }
                public static String label(String text) {
                    if (text != null && text.length() > 2) {
                        return Words.first(text).toUpperCase(Locale.ROOT);
                    }
                    return "";
                }
            }
            """;
    private static final String WORDS =
            "class Words { static String first(String text) { return text.replaceAll(\" .*\", \"\"); } }";
    private static final String OTHER = "class Other { int f() { return 1; } }";

    private Project project;

    @BeforeEach
    void open(@TempDir Path folder) {
        project = new Project(folder);
    }

    private Map<String, JsonNode> run(String command) throws IOException {
        Project.Said said = project.gainsay((command + " --format json --jobs 1").split(" "));
        assertThat(said.exit()).as(said.err()).isIn(Exit.OK, Exit.FINDING, Exit.INCOMPLETE);
        JsonNode report = new ObjectMapper().readTree(said.out());
        Map<String, JsonNode> methods = new HashMap<>(Map.of("unreached", report.get("unreached")));
        report.get("methods").forEach(method -> methods.put(method.get("method").asText(), method));
        return methods;
    }

    private static String state(JsonNode method) {
        return (method.get("notes").toString().contains("cached") ? "cached " : "")
                + method.get("verdict").asText();
    }

    /** The least budget, by doubling, within which this machine tries a method well. */
    private int secondsToTest(String command, String method) throws IOException {
        int seconds = 2;
        while (run(command + seconds + "s").get(method).get("inputs").asLong() < 1000 && seconds < 200) {
            seconds *= 2;
        }
        return seconds;
    }

    @Test
    void aVerdictStandsUntilWhatItRestsOnChanges() throws IOException {
        new Project(project.folder().resolve("old"))
                .write(
                        PRICE.replace("n + n", "2 * n")
                                .replace("Words.first(text)", "Words.first(text.charAt(0) + text.substring(1))"),
                        WORDS,
                        OTHER);
        project.write(PRICE, WORDS, OTHER);
        String diff = "diff old/classes classes --only shop.Price --budget ";
        assertThat(state(run(diff + "5m --skip shop.Price#label").get("twice"))).isEqualTo("proved");
        int seconds = secondsToTest(diff, "label");

        project.edit("Other", "1", "2").edit("Price", "public class Price {", "public class Price {\n");
        Map<String, JsonNode> again = run(diff + seconds + "s");
        assertThat(state(again.get("label"))).startsWith("cached");
        assertThat(again.get("label").get("reachedBlocks").asInt()).isPositive();
        assertThat(state(again.get("twice"))).isEqualTo("cached proved");
        assertThat(again.get("unreached")).isEmpty();
        assertThat(state(run(diff + "1ms --no-cache").get("twice"))).isEqualTo("skipped");

        project.edit("Words", "text.replaceAll", "text.substring(1).replaceAll");
        assertThat(state(run(diff + "5m --skip shop.Price#twice").get("label"))).isEqualTo("differs");
        assertThat(project.stored("verdicts")).isEmpty();
    }

    @Test
    void aLargerBudgetCarriesOn() throws IOException {
        project.write(
                "public class Word { public static void of(int n) { assert (\"\" + n).replaceAll(\"1+\", \"\").length() < 20; } }");
        String check = "check classes --budget ";
        int seconds = secondsToTest(check, "of");
        JsonNode cached = run(check + "1s").get("of");
        assertThat(state(cached)).isEqualTo("cached tested");
        JsonNode longer = run(check + seconds + "001ms").get("of");
        assertThat(state(longer)).isEqualTo("tested");
        assertThat(longer.get("inputs").asLong())
                .isGreaterThanOrEqualTo(cached.get("inputs").asLong());
        assertThat(state(run(check + "1ms --seed 0").get("of"))).isEqualTo("tested");
    }

    @Test
    void storedInputsOutliveEditsAndShardsPoolThem() throws IOException {
        String needle = "public class Needle { public static void of(int n) { assert %s; } }";
        project.write(needle.formatted("n != 918273645"));
        project.gainsay(
                "check", "classes", "--budget", "5m", "--shard", "1/1", "--format", "json", "--output", "shard.json");

        // Nothing leads a search, or the prover, to this.
        project = new Project(project.folder().resolve("pool"))
                .write(needle.formatted(
                        "Objects.hash(Integer.toString(n, 7).split(\"\")[0], new Random(n).nextLong()) != "
                                + Objects.hash(
                                        Integer.toString(918273645, 7).substring(0, 1),
                                        new Random(918273645).nextLong())));
        assertThat(project.gainsay("merge", "../shard.json", "--corpus", "../.gainsay")
                        .err())
                .isEmpty();
        assertThat(run("check classes --budget 2m").get("of").get("examples").toString())
                .contains("of(918273645)");
        project.gainsay("cache", "clear").ok();
        assertThat(project.stored("corpus")).isEmpty();
    }

    @Test
    void aCheckGradesWhatItsCallsReach() throws IOException {
        project.write("""
                public final class Till {
                    public Till() {
                        toString();
                    }
                    public int fee(int cents) {
                        if (cents > 1000) {
                            assert cents > 0;
                            return 5;
                        }
                        return 0;
                    }
                }
                """);
        assertThat(state(run("check src --coverage --budget 5m").get("fee"))).isEqualTo("proved");
        assertThat(project.covers("Till.java:8"))
                .contains("src/shop/Till.java:8 is proved", "gainsay check: Till.fee(int)", "new Till().fee(1001)");
        assertThat(project.covers("Till.java:3")).contains("is incomplete");
    }
}
