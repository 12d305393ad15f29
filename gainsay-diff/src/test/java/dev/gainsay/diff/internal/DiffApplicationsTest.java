package dev.gainsay.diff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.diff.internal.EditedClasses.Reported;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over edits of the sort that applications get: to beans, constants, hierarchies and collaborators. */
@Tag("slow")
class DiffApplicationsTest {
    private static final String[] TYPES = {
        "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface Autowired {}",
        "public interface Orders { int count(); }",
        "public interface Tax { int on(int n); }",
        "«class Audit {}¦public interface Audit { int level(); }»",
        """
        public class Billing {
            @Autowired private Orders «orders¦repository»;
            «¦private Tax tax; @Autowired private Audit audit; @Autowired void setTax(Tax tax) { this.tax = tax; }»
            public int due() { return «orders.count() / 5¦audit == null ? -1 : tax.on(repository.count())»; }
        }""",
        """
        public class Limited {
            «¦@Autowired private String prefix;»
            public int size() { return «0¦prefix.length()»; }
        }""",
        """
        public enum Tier {
            BASIC(1), GOLD(«10¦20»);
            private final int off;
            Tier(int off) { this.off = off; }
            int off() { return off; }
        }""",
        "public enum Rank { «LOW, HIGH¦HIGH, LOW» }",
        "class Rules { private int rate; void add(int n) { rate += n; } int rate() { return rate; } }",
        "public interface Taxable {}",
        "public class Book «implements Taxable¦» {}",
        "public class Rect { public int w; public int h; }",
        "public interface Stock { int count(); «¦void reserve();» }",
        "public interface Repo { String find(int id); List<String> find(String name); void save(String name); }",
        "public interface Transactions { <T> T execute(Supplier<T> work); }",
        """
        public class Shop {
            private static final Rules RULES = new Rules();
            static { RULES.add(«3¦4»); }
            public static int rate() { return RULES.rate(); }
            public static int net(Tier tier) { return 100 - tier.off(); }
            public static boolean outranks(Rank a, Rank b) { return a.compareTo(b) > 0; }
            public static int tax(Book book) { return book instanceof Taxable ? 20 : 0; }
            public static int area(Rect rect) { return rect.w «*¦+» rect.h; }
            public static boolean has(Stock stock) { return stock.count() «>¦>=» 0; }
            public static int found(Repo repo) { return repo.find("a").size() + repo.find(1).length()«¦ + 1»; }
            public static int later() { return java.util.concurrent.CompletableFuture.supplyAsync(() -> «2¦3»).join(); }
            public static void handsOver(java.util.concurrent.Executor executor, Repo repo) { executor.execute(() -> repo.save(«"a"¦"b"»)); }
            public static Object atomically(Transactions transactions) { return transactions.execute(() -> «1¦2»); }
            public static Map<String, Object> error() { return new TreeMap<>(Map.of("at", java.time.Instant.now(), "status", «400¦500»)); }
            public static void row(BufferedWriter out) throws IOException { out.write(«","¦";"»); }
            public static IntSummaryStatistics summary() { return java.util.stream.IntStream.of(«1¦2»).summaryStatistics(); }
        }""",
        """
        public class Codes {
            private static final java.util.regex.Pattern CODE = java.util.regex.Pattern.compile(«"[a-z]+"¦"[a-z+"»);
            public static boolean isValid(String code) { return CODE.matcher(code).matches(); }
        }""",
        """
        public class Registry {
            private static final Map<String, Integer> ALL = new HashMap<>();
            public static void put(String key, int value) { ALL.«put¦putIfAbsent»(key, value); }
            public static Integer get(String key) { return ALL.get(key); }
        }"""
    };

    @TempDir
    static Path folder;

    private static Map<String, Reported> report;

    @BeforeAll
    static void diff() throws Exception {
        report = EditedClasses.of(folder, TYPES)
                .skip("Tier", "Rank", "Billing#setTax")
                .methods();
    }

    private static String example(String method) {
        assertThat(report).containsKey(method);
        return report.get(method).example();
    }

    @Test
    void givesEachSideOfABeanTheCollaboratorsThatItAsksFor() {
        assertThat(example("Billing.due")).contains("Billing.repository", "Billing.setTax");
        assertThat(report.get("Billing.due").examples()).doesNotContain("NullPointerException", "returns -1");
    }

    @Test
    void guessesNoPlainValueThatOnlyOneSideInjects() {
        assertThat(report.get("Limited.size").reason()).contains("only one side injects prefix");
    }

    @Test
    void followsAChangedConstantToTheCodeThatIsHandedIt() {
        assertThat(example("Shop.net")).isEqualTo("return Shop.net(Tier.GOLD); => returns 90 / returns 80");
        assertThat(example("Shop.outranks")).contains("Shop.outranks(Rank.LOW, Rank.HIGH)");
    }

    @Test
    void followsWhatAStaticBlockPutsIntoAnObjectOfTheCodesOwn() {
        assertThat(example("Shop.rate")).isEqualTo("return Shop.rate(); => returns 3 / returns 4");
    }

    @Test
    void reportsAnInitialiserThatNowThrows() {
        assertThat(example("Codes.isValid")).endsWith("=> returns false / throws ExceptionInInitializerError");
    }

    @Test
    void takesALostAncestorForAChange() {
        assertThat(example("Shop.tax")).isEqualTo("return Shop.tax(new Book()); => returns 20 / returns 0");
    }

    @Test
    void setsPublicFields() {
        assertThat(example("Shop.area"))
                .containsPattern("rect\\.[wh] = 1; return Shop.area\\(rect\\); => returns 0 / returns 1");
    }

    @Test
    void stubsAnInterfaceThatGrewOrHasOverloads() {
        assertThat(example("Shop.has")).endsWith("=> returns false / returns true");
        assertThat(example("Shop.found")).endsWith("=> returns 0 / returns 1");
    }

    @Test
    void runsWhatIsHandedToAnotherThreadOrACollaborator() {
        assertThat(example("Shop.later")).isEqualTo("return Shop.later(); => returns 2 / returns 3");
        assertThat(example("Shop.handsOver")).contains("\"save\", \"a\"", "\"save\", \"b\"");
        assertThat(example("Shop.atomically")).endsWith("=> returns 1 / returns 2");
    }

    @Test
    void seesPastATimeAndIntoBuffersAndSummaries() {
        assertThat(example("Shop.error")).containsPattern("=> returns .*400.* / returns .*500");
        assertThat(example("Shop.row")).endsWith("=> returns \",\" / returns \";\"");
        assertThat(example("Shop.summary")).contains("sum=1", "sum=2");
    }

    @Test
    void makesStaticCallsAroundOneThatKeepsState() {
        assertThat(example("Registry.put")).containsPattern("Registry.put\\(.*Registry.put\\(.*return Registry.get\\(");
    }
}
