package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One run over edits that change nothing that a caller may rely on, several of them in code that is dangerous to run. */
@Tag("slow")
class DiffStaysQuietTest {
    @TempDir
    static Path folder;

    private static Map<String, Reported> report;

    @BeforeAll
    static void diff() throws Exception {
        String canary = folder.resolve("canary").toString();
        report = EditedClasses.of(
                        folder,
                        """
                public class Same {
                    private static int issued;
                    public static long clock() { return «System.nanoTime() + 0 * issued¦System.nanoTime()»; }
                    public static int dice() { return new Random().nextInt(2)« + 0 * issued¦»; }
                    public static String identity() { return «new Object().toString()¦"" + new Object()»; }
                    public static List<String> list(String s) { return new «ArrayList¦LinkedList»<>(List.of(s)); }
                    public static Set<String> set() { return new «HashSet¦LinkedHashSet»<>(List.of("b", "a")); }
                    public static void message(String s) { throw new IllegalStateException(«"no"¦"never"» + s); }
                    public static void prints(String s) { System.out.println(«"a"¦"b"» + s); }
                    public static String greedy(int n) { return new long[n].length + «""¦"".trim()»; }
                    public static void spins(String s) { while (s != null) { «issued++;¦issued--;» } }
                    public static void waits(String s) throws Exception { «¦issued++;» if ("a".equals(s)) new java.util.concurrent.CountDownLatch(1).await(); }
                    public static void threads(String s) { «¦issued++;» new Thread(() -> { while (true) { Thread.yield(); } }).start(); }
                    public static void saves(String s) throws IOException { «¦issued++;» new FileOutputStream("%s").close(); }
                    public static void binds(String s) throws IOException { «¦issued++;» new java.net.Socket().bind(null); }
                    public static int compiled(List<String> all) { «¦Runnable unused = null;» return 1; }
                }""".formatted(canary),
                        """
                public class Tickets {
                    private static int issued;
                    private static final List<Integer> SEEN = new ArrayList<>();
                    public static String counts() { «issued++; SEEN.add(issued);¦SEEN.add(++issued);» return SEEN.toString(); }
                }""",
                        "public interface Prices { int of(String item); }",
                        "public class Basket { public static int twice(Prices prices) { «return prices.of(\"a\") + prices.of(\"a\");¦return 2 * prices.of(\"a\");» } }",
                        """
                public class Renumbered {
                    «¦private static Runnable first() { return () -> {}; }»
                    public static Supplier<String> second() { return () -> "same"; }
                }""",
                        "public class Lonely { private Lonely() {} public int size(String s) { return «s.length()¦s.length() + 1»; } }")
                .inputsPerMethod(300)
                .methods();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Same.clock",
                "Same.dice",
                "Same.identity",
                "Tickets.counts",
                "Same.list",
                "Same.set",
                "Same.message",
                "Same.prints",
                "Same.greedy",
                "Same.spins",
                "Same.waits",
                "Same.threads",
                "Same.saves",
                "Same.compiled",
                "Basket.twice"
            })
    void findsNoDifference(String method) {
        assertThat(report.get(method).verdict())
                .as(report.get(method).toString())
                .isIn("tested", "proved");
    }

    @Test
    void saysWhyAMethodWasNotExamined() {
        assertThat(folder.resolve("canary")).doesNotExist();
        assertThat(report.get("Same.binds").reason()).isEqualTo("the guard stops both sides from opening a socket");
        assertThat(report.get("Lonely.size").reason()).contains("no shop.Lonely can be built", "--fixtures");
    }

    @Test
    void ignoresTheCompilersNumbering() {
        assertThat(report).doesNotContainKey("Renumbered.second");
    }
}
