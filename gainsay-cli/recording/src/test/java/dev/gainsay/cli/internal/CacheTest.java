package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.project.internal.tree.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
    static final String ON = "gainsay.cache=true";

    private Project project;

    @BeforeEach
    void open(@TempDir Path folder) {
        project = new Project(folder.resolve("a project"));
    }

    private Set<String> ran() throws IOException {
        return project.test(ON).passed().ran();
    }

    private String why(String test) {
        return project.gainsay("cache", "why", test).ok();
    }

    @Test
    void anEditRunsOnlyTheTestsThatReachedIt() throws IOException {
        project.write(CoverageTest.MONEY, CoverageTest.MONEY_TEST);
        assertThat(ran()).hasSize(7);
        Jvm.Results again = project.test(ON);
        assertThat(again.with("cached")).hasSize(7);
        assertThat(again.said()).isEqualTo("gainsay: 7 tests were cached, and not run.\n");

        project.edit("Money", "public class Money {", "public class Money { // A comment.\n\n");
        assertThat(ran()).as(why("MoneyTest")).isEmpty();
        project.edit("Money", "sum += each", "sum = each + sum");
        assertThat(ran()).containsExactly("sumsNothing", "sumsTwo");
        assertThat(why("MoneyTest#sumsTwo"))
                .contains("because the method shop.Money.sum changed", "It is cached")
                .hasLineCount(3);
        assertThat(project.test(ON, "gainsay.tries=5").ran()).hasSize(7);
        assertThat(why("shop.MoneyTest")).contains("the settings changed").hasLineCount(21);
        project.gainsay("cache", "why", "Test").refused("no test Test");
    }

    @Test
    void whatMayDifferNextTimeIsNeverCached() throws IOException {
        project.library(
                        "Timer",
                        "public class Timer { public static long now() { return System.currentTimeMillis(); } }")
                .write("""
                class EffectsTest {
                    @Test void prints() { System.out.println("hello"); java.util.logging.Logger.getGlobal().info("hello"); }
                    @Test void seeded() { new Random(1).nextInt(); }
                    @Test void scratch(@org.junit.jupiter.api.io.TempDir Path folder) throws IOException { Files.writeString(folder.resolve("a"), ""); }
                    @Test void mocks() { assertEquals(0, org.mockito.Mockito.mock(List.class).size()); }
                    @Test void clock() { System.nanoTime(); }
                    @Test void date() { java.time.LocalDate.now(); }
                    @Test void libraryClock() { shop.Timer.now(); }
                    @Test void chance() { UUID.randomUUID(); }
                    @Test void network() throws IOException { new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress()).close(); }
                    @Test void process() throws Exception { new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-version").start().waitFor(); }
                    @Test void fails() { fail(); }
                    @Test void aborts() { Assumptions.abort(); }
                }
                """);
        project.test(ON);
        assertThat(project.test(ON).with("cached"))
                .as(why("EffectsTest"))
                .containsExactly("mocks", "prints", "scratch", "seeded");
        assertThat(why("libraryClock")).contains("It is not cached: it read a clock.");
    }

    @Test
    void dependsOnFilesAndLibraries() throws IOException {
        Path data = project.put("data/a.txt", "1");
        project.library("Rate", "public class Rate { public static int of() { return 1; } }")
                .write("""
                class ReadsTest {
                    @Test void file() throws IOException { Files.readString(Path.of("%s")); }
                    @Test void listing() { new File("%s").list(); }
                    @Test void missing() { getClass().getResource("later.txt"); }
                    @Test void byName() { try { Class.forName("shop.Later"); } catch (ClassNotFoundException e) {} }
                }
                """.formatted(Tree.slashed(data), Tree.slashed(data.getParent())));
        ran();
        project.put("data/a.txt", "2");
        assertThat(ran()).containsExactly("file");
        project.put("data/b.txt", "2");
        assertThat(ran()).containsExactly("listing");
        project.put("classes/shop/later.txt", "");
        assertThat(ran()).containsExactly("missing");
        project.write("class Later {}");
        assertThat(ran()).containsExactly("byName");
        project.library("Rate", "public class Rate { public static int of() { return 2; } }");
        assertThat(ran()).hasSize(4);
    }

    @Test
    void dependsOnPropertiesVariablesAndTheJvm() throws IOException {
        project.write("""
                class SettingsTest {
                    @Test void property() { Integer.getInteger("shop.size"); }
                    @Test void variable() { System.getenv("SHOP_SIZE"); }
                    @Test void neither() {}
                }
                """);
        ran();
        try (Jvm other = new Jvm(Map.of("SHOP_SIZE", "1"), List.of(), "-Dshop.size=1")) {
            assertThat(other.run(project, ON).ran()).containsExactly("property", "variable");
        }
        assertThat(why("variable")).contains("the environment variable SHOP_SIZE changed");
    }

    @Test
    void aTableIsNoSharedStateUntilSomeoneWritesToIt() throws IOException {
        project.write(
                "class Table { static final int[] RATES = {1, 2}; static int other() { return 0; } }",
                "class ATest { @Test void first() { Table.other(); } }",
                "class BTest { @Test void second() { assertEquals(1, Table.RATES[0]); } }");
        String ordered = "junit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$ClassName";
        project.test(ON, ordered).passed();
        project.edit("Table", "return 0;", "return RATES[1];");
        assertThat(project.test(ON, ordered).ran()).containsExactly("first");
        project.edit("Table", "return RATES[1];", "return RATES[0]++;");
        assertThat(project.test(ON, ordered).with("failed")).containsExactly("second");
        assertThat(project.test(ON, ordered).with("failed")).containsExactly("second");
    }

    @Test
    void testsShareWhatALibraryKeepsInItsStaticFields() throws IOException {
        Path data = project.put("data/rate.txt", "1");
        project.library("Kept", """
                        public class Kept {
                            public static final Map<String, Integer> OPEN = new HashMap<>();
                            private static final Map<String, Integer> MAP = new HashMap<>();
                            private static final int[] TABLE = {1};
                            private static String text;
                            public static String text() throws IOException { return text != null ? text : (text = Files.readString(Path.of("%s"))); }
                            public static void put(int n) { MAP.put("n", n); }
                            public static int get() { return MAP.get("n"); }
                            public static int table() { return TABLE[0]; }
                        }""".formatted(data)).write("""
                        class ATest {
                            @Test void loads() throws IOException { Kept.text(); }
                            @Test void fills() { Kept.put(1); }
                            @Test void fillsItself() { Kept.OPEN.put("n", 1); }
                        }""", """
                        class BTest {
                            @Test void usesLoaded() throws IOException { assertEquals("1", Kept.text()); }
                            @Test void reads() { assertEquals(1, Kept.get()); }
                            @Test void readsItself() { assertEquals(1, Kept.OPEN.get("n")); }
                            @Test void readsTable() { assertEquals(1, Kept.table()); }
                        }""");
        String ordered = "junit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$ClassName";
        project.test(ON, ordered).passed();
        project.put("data/rate.txt", "2");
        assertThat(project.test(ON, ordered).ran()).containsExactly("loads", "usesLoaded");
        project.edit("ATest", "1)", "2)");
        Jvm.Results results = project.test(ON, ordered);
        assertThat(results.with("failed")).containsExactly("reads", "readsItself", "usesLoaded");
        assertThat(results.with("cached")).containsExactly("readsTable");
    }

    @Test
    void aSpringContextMakesItsTestsDependOnEverything() throws IOException {
        project.write(
                "public class Till { int rate = 1; int rate() { return rate; } }",
                "class Other { int f() { return 1; } }",
                """
                @org.springframework.test.context.junit.jupiter.SpringJUnitConfig(Till.class)
                class TillTest {
                    @org.springframework.beans.factory.annotation.Autowired Till till;
                    @Test void one() { assertEquals(1, till.rate()); }
                    @Test void two() { assertEquals(1, till.rate); }
                }
                """);
        ran();
        assertThat(ran()).as(why("TillTest")).isEmpty();
        assertThat(why("two")).contains("the whole class path");
        project.edit("Other", "1", "2");
        assertThat(ran()).hasSize(2);
    }

    @Test
    void aProofDependsOnCodeThatNoTryReached() throws IOException {
        project.write("""
                class RareTest {
                    static int rare() { return 0; }
                    @Property(mustProve = true, seed = 1) void zero(@ForAll int n) { assertEquals(0, n * 31 == 1234567891 ? rare() : 0); }
                }
                """);
        ran();
        assertThat(ran()).as(why("zero")).isEmpty();
        project.edit("RareTest", "return 0", "return Math.abs(0)");
        assertThat(ran()).containsExactly("zero");
    }

    @Test
    void aFailureThatAnotherRunStoredEndsTheHit() throws IOException {
        project.write("class RareTest { @Property void rare(@ForAll int n) { assertTrue(n > -50 || n % 10 != -3); } }");
        project.test(ON, "gainsay.tries=1", "gainsay.seed=1").passed();
        assertThat(project.test("gainsay.seed=1").with("failed")).containsExactly("rare");
        assertThat(project.test(ON, "gainsay.tries=1", "gainsay.seed=1").with("failed"))
                .containsExactly("rare");
    }

    @Test
    void badSettingsAreNamedAndEverythingRuns() throws IOException {
        project.write("class OneTest { @Test void one() {} }");
        Jvm.Results results = project.test(ON, "gainsay.store.limit=lots");
        assertThat(results.ran()).containsExactly("one");
        assertThat(results.said()).contains("gainsay.store.limit is 'lots'");
        assertThat(project.test(ON, "junit.jupiter.extensions.autodetection.enabled=false")
                        .said())
                .contains("Nothing is cached");
    }

    @Test
    void dependsOnAPackagesAnnotationsWhoeverReadThemFirst() throws IOException {
        project.write("""
                class PackageTest {
                    @Test void one() { assertEquals(0, getClass().getPackage().getAnnotations().length); }
                    @Test void two() { assertEquals(0, getClass().getPackage().getAnnotations().length); }
                }
                """);
        ran();
        project.compile(List.of(project.put("src/shop/package-info.java", "@Deprecated package shop;")), "classes");
        assertThat(project.test(ON).with("failed")).containsExactly("one", "two");
    }

    @Test
    void eachPropertyDependsOnARegisteredGenerator() throws IOException {
        project.write("""
                class CoinTest {
                    record Coin(int value) {}
                    @dev.gainsay.Provides static dev.gainsay.Gen<Coin> coins() { return dev.gainsay.Gens.ints(0, 100).map(Coin::new); }
                    @Property void one(@ForAll Coin coin) { assertTrue(coin.value() < 150); }
                    @Property void two(@ForAll Coin coin) { assertTrue(coin.value() < 150); }
                    @Test void three() { dev.gainsay.Gainsay.forAll(dev.gainsay.Gens.of(Coin.class), coin -> assertTrue(coin.value() < 150)).check(); }
                }
                """);
        ran();
        assertThat(ran()).as(why("CoinTest")).isEmpty();
        project.edit("CoinTest", "100", "200");
        assertThat(project.test(ON).with("failed")).containsExactly("one", "three", "two");
    }

    @Test
    void constantsThatAPropertyIsHandedAreSharedOnceTheyChange() throws IOException {
        project.write(
                "enum Unit { KM; Integer f; int factor() { return f == null ? f = compute() : f; } int compute() { return 1000; } }",
                """
                class UnitTest {
                    @Property void one(@ForAll Unit unit) { assertEquals(1000, unit.factor()); }
                    @Property void two(@ForAll Unit unit) { assertEquals(1000, unit.factor()); }
                }
                """);
        ran();
        assertThat(ran()).as(why("UnitTest")).isEmpty();
        project.edit("Unit", "1000", "999");
        assertThat(project.test(ON).with("failed")).containsExactly("one", "two");
    }
}
