package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One run over edits that a caller sees only by looking closely. Each way to look must give an example that replays. */
@Tag("slow")
class DiffSeesTest {
    @TempDir
    static Path folder;

    private static Map<String, Reported> report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(
                        folder,
                        "public class Denial extends RuntimeException { public final int code; public Denial(int code) { this.code = code; } }",
                        "public class Moved extends «IllegalArgumentException¦IllegalStateException» {}",
                        """
                public class Thrown {
                    public static void field() { throw new Denial(«403¦401»); }
                    public static void offset() throws Exception { throw new java.text.ParseException("bad", «1¦2»); }
                    public static void cause() { throw new RuntimeException("no", new Denial(«1¦2»)); }
                    public static void caught() { throw new Moved(«¦»); «¦}  static { Moved.class.getName();» }
                    public static Runnable later() { return () -> { throw new Denial(«3¦4»); }; }
                    public static void reworded() { throw new RuntimeException(«"a"¦"b"», new Error(«"c"¦"d"»)); }
                }""",
                        "public enum Tier { GOLD, IRON; public String toString() { return \"member\"; } }",
                        "public final class Crate { final int kilos; final String label; Crate(int k, String l) { kilos = k; label = l; } public int kilos() { return kilos; } public String label() { return label; } }",
                        "public final class Link { Link next; int value; Link(int v, Link n) { value = v; next = n; } public Link next() { return next; } public int value() { return value; } }",
                        """
                public class Whole {
                    public static int[] colliding() { return new int[] {«0, 31¦1, 0»}; }
                    public static Tier constant() { return Tier.«GOLD¦IRON»; }
                    public static Set<Tier> constants() { return new HashSet<>(List.of(Tier.«GOLD¦IRON»)); }
                    public static Map<Tier, Integer> keyed() { return new HashMap<>(Map.of(Tier.GOLD, «1¦2», Tier.IRON, «2¦1»)); }
                    public static Set<Crate> swapped() { return Set.of(new Crate(«1¦2», "a"), new Crate(«2¦1», "b")); }
                    public static List<Crate> thirtieth() { var all = new ArrayList<>(Collections.nCopies(29, new Crate(0, ""))); all.add(new Crate(«1¦2», "")); return all; }
                    public static String[] longArray() { String[] all = new String[70_000]; all[69_999] = «"a"¦"b"»; return all; }
                    public static java.util.stream.IntStream endless() { return java.util.stream.IntStream.iterate(0, i -> i + 1).map(i -> i == 700 ? «1¦2» : 0); }
                    public static Reader text() { return new StringReader("a\\n".repeat(50) + «"\\r\\n"¦"\\n"»); }
                    public static InputStream bytes() { byte[] all = new byte[300]; all[299] = «1¦2»; return new ByteArrayInputStream(all); }
                    public static Link deep() { Link link = new Link(«1¦2», null); for (int i = 0; i < 40; i++) link = new Link(0, link); return link; }
                    public static List<Set<String>> nestedOrder() { return List.of(new LinkedHashSet<>(List.of(«"a", "b"¦"b", "a"»))); }
                    public static java.util.regex.Pattern flags() { return java.util.regex.Pattern.compile("a", «0¦2»); }
                    public static Fork forked() { Fork fork = new Fork(«1¦2», null, null); for (int i = 0; i < 110; i++) fork = new Fork(0, fork, fork); return fork; }
                    public record Fork(int value, Fork first, Fork last) { public String toString() { return ""; } public int hashCode() { return 0; } }
                    public static Link tooDeep() { Link link = new Link(«1¦2», null); for (int i = 0; i < 400; i++) link = new Link(0, link); return link; }
                }""",
                        """
                public class Frozen {
                    public static Map<String, Integer> map() { return «Map.of()¦new TreeMap<>()»; }
                    public static List<String> fixed() { return «Arrays.asList¦List.of»("a"); }
                    public static Set<String> view() { return «¦Collections.unmodifiableSet»(new HashMap<>(Map.of("a", 1)).keySet()); }
                    public static List<String> still() { return «Collections.emptyList()¦List.of()»; }
                }""",
                        """
                import java.util.concurrent.*;
                public class Later {
                    public static Future<String> slow() { return CompletableFuture.supplyAsync(() -> «"a"¦"b"», CompletableFuture.delayedExecutor(80, TimeUnit.MILLISECONDS)); }
                    public static CompletionStage<String> failing() { return CompletableFuture.supplyAsync(() -> { throw new Denial(«5¦6»); }); }
                    public static CompletableFuture<String> sooner() { return CompletableFuture.«supplyAsync(() -> "a")¦completedFuture("a")»; }
                }""",
                        "public interface Vault { int seize(int coins); long creditLimit(); boolean purge(); String findOwner(int id); }",
                        "public interface AuditLog { void append(String line); }",
                        """
                public class Teller {
                    public static int unknownVerb(Vault vault) { return vault.seize(«1¦2») * 0; }
                    public static boolean twice(Vault vault) { return vault.purge()«¦ & vault.purge()»; }
                    public static void audited(AuditLog log) { log.append(«"a"¦"b"»); }
                    public static void warmed(IntFunction<String> cache) { cache.apply(«1¦2»); }
                    public static String asked(Vault vault) { return vault.findOwner(1)«¦ == null ? null : vault.findOwner(1)»; }
                    public static long read(Vault vault) { return «vault.creditLimit() + vault.creditLimit()¦2 * vault.creditLimit()»; }
                }""",
                        """
                public class Orders {
                    public static Comparator<String> bySize() { return (a, b) -> «a.length() - b.length()¦Integer.compare(a.length(), b.length())»; }
                }""")
                .inputsPerMethod(300)
                .methods();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Thrown.field       | ((Denial) thrown).code; => returns 403 / returns 401
            Thrown.offset      | .getErrorOffset(); => returns 1 / returns 2
            Thrown.cause       | ((Denial) thrown.getCause()).code; => returns 1 / returns 2
            Thrown.caught      | thrown instanceof IllegalArgumentException; => returns true / returns false
            Thrown.later       | .code; => returns 3 / returns 4
            Whole.colliding    | returns [0, 31] / returns [1, 0]
            Whole.constant     | returns "GOLD" / returns "IRON"
            Whole.constants    | returns "GOLD" / returns "IRON"
            Whole.keyed        | returns ["GOLD 1", "IRON 2"] / returns ["GOLD 2", "IRON 1"]
            Whole.swapped      | returns ["1 a
            Whole.thirtieth    | .get(29)).kilos(); => returns 1 / returns 2
            Whole.longArray    | .skip(
            Whole.endless      | .skip(640).limit(640)
            Whole.text         | findWithinHorizon
            Whole.bytes        | readNBytes(320)
            Whole.deep         | .next().next().value(); => returns 1 / returns 2
            Whole.forked       | .first().first().value(); => returns 1 / returns 2
            Whole.nestedOrder  | returns ["a", "b"] / returns ["b", "a"]
            Whole.flags        | .flags(); => returns 0 / returns 2
            Frozen.map         | .put(null, null); return null; => throws UnsupportedOperationException / throws NullPointerException
            Frozen.fixed       | .set(0, null); return null; => returns normally / throws UnsupportedOperationException
            Frozen.view        | .clear(); return null; => returns normally / throws UnsupportedOperationException
            Later.slow         | .get(); => returns "a" / returns "b"
            Later.failing      | .code; => returns 5 / returns 6
            Teller.unknownVerb | returns [["seize", 1]] / returns [["seize", 2]]
            Teller.twice       | returns [["purge"]] / returns [["purge"], ["purge"]]
            Teller.audited     | returns [["append", "a"]] / returns [["append", "b"]]
            Teller.warmed      | returns [["apply", 1]] / returns [["apply", 2]]
            """)
    void endsAnExampleInWhatDiffers(String method, String part) {
        assertThat(report.get(method).example()).contains(part);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Thrown.reworded | ''
            Frozen.still    | ''
            Later.sooner    | ''
            Teller.asked    | ''
            Teller.read     | ''
            Orders.bySize   | of the same sign
            Whole.tooDeep   | compared only in part
            """)
    void saysWhatItPassesOver(String method, String note) {
        assertThat(report.get(method).verdict())
                .as(report.get(method).toString())
                .isIn("tested", "proved");
        assertThat(report.get(method).notes()).contains(note);
    }
}
