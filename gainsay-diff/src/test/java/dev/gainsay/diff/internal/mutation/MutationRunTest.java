package dev.gainsay.diff.internal.mutation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.jvm.Environment;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.diff.internal.result.MutationReport;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.diff.internal.suite.SampleProject;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.internal.store.DataFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One run over a project that has a mutant of each fate. */
@Tag("slow")
class MutationRunTest {
    private static final String[] TYPES = {
        """
        public class Postage {
            public static int cents(int grams) { return grams > 2000 ? 1150 : 695; }
            public static int most(int a, int b) { return a > b ? a : b; }
            public static boolean unused(boolean flag) { return flag; }
            public static long countDown(long n) { long rounds = 0; while (n != 0) { n = n - 2; rounds++; } return rounds; }
            public static boolean remote() { return true; }
            public static boolean shaky() { return true; }
        }""",
        """
        public class Rates {
            static final int[] TABLE = {square(3)};
            private static Integer cached;
            private static final List<String> SEEN = new ArrayList<>();
            private static int square(int n) { return n * n; }
            public static int lazy() { if (cached == null) cached = seven(); return cached; }
            private static int seven() { return 7; }
            public static int see(String name) { SEEN.add(name); return SEEN.size(); }
        }""",
        """
        class PostageTest {
            static int runs;
            @ParameterizedTest @CsvSource({"100, 695", "5000, 1150"})
            void cents(int grams, int cents) { assertEquals(cents, Postage.cents(grams)); }
            @Test void most() { assertEquals(2, Postage.most(1, 2)); assertEquals(2, Postage.most(2, 1)); }
            @Test void urls() throws Exception { assertEquals(new java.net.URL("http://localhost/a"), new java.net.URL("http://localhost/a")); }
            @Test void countsDown() { assertEquals(2, Postage.countDown(4)); }
            @Test void broken() { assertEquals(0, Postage.cents(2000)); }
            @Test void flaky() { Postage.shaky(); assertEquals(1, ++runs % 2); }
            @Test void spawns() throws Exception { new ProcessBuilder("true").start(); assertTrue(Postage.remote()); }
        }""",
        """
        class RatesTest {
            @Test void lazy() { assertEquals(7, Rates.lazy()); }
            @Test void sees() { assertEquals(1, Rates.see("pear")); }
            @Test void table() { assertEquals(9, Rates.TABLE[0]); }
        }""",
        """
        @TestMethodOrder(MethodOrderer.MethodName.class) @TestInstance(TestInstance.Lifecycle.PER_CLASS)
        class StepsTest {
            boolean begun;
            @Test void a() { begun = true; }
            @Test void b() { assertTrue(begun); assertTrue(Steps.done()); }
        }""",
        """
        public class Tariff {
            private final Map<String, Integer> rates = new HashMap<>();
            public Tariff(String text) {
                if (text.hashCode() != "zone=north;unit=kg".hashCode()) throw new IllegalArgumentException();
                rates.put(text, 1);
            }
            public boolean isHeavy(int grams) { return grams > rates.size(); }
        }""".replace("\"zone=north;unit=kg\".hashCode()", Integer.toString("zone=north;unit=kg".hashCode())),
        "class TariffTest { @Test void heavy() { Tariff tariff = new Tariff(\"zone=north;unit=kg\"); assertTrue(tariff.isHeavy(9)); assertFalse(tariff.isHeavy(0)); } }",
        "public class Limits { public static final Integer MOST = twelve(); private static int twelve() { return 12; } }",
        "class ALimitsTest { @Test void exists() { assertNotNull(Limits.MOST); } }",
        "class BoxTest { @Test void holdsMost() { assertEquals(12, Limits.MOST); } }",
        "public class Steps { public static boolean done() { return true; } }"
    };

    @TempDir
    static Path folder;

    private static MutationScope scope;
    private static MutationReport report;
    private static final List<String> SAID = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void mutate() throws Exception {
        TestSuite suite = SampleProject.of(folder, TYPES);
        SideBuild build = new SideBuild("real", suite.classes(), suite.classes(), Environment.CURRENT);
        scope = new MutationScope(
                List.of(new MutationScope.ModuleCode(
                        build, file -> new MutationScope.SourceText(file, List.of(""), line -> true))),
                List.of(suite),
                Filter.ALL,
                "",
                "files",
                new TreeMap<>(),
                test -> "");
        report = run(Filter.ALL);
    }

    private static MutationReport run(Filter filter) throws Exception {
        StorageOptions storage =
                new StorageOptions(new DataFolder(folder.resolve(".gainsay")), true, true, false, List.of());
        Options options = new Options(filter, Duration.ofMinutes(5), 1, 1, List.of(), false, Set.of(), storage, 5000);
        SAID.clear();
        Listener listener = new Listener() {
            @Override
            public void say(String line) {
                SAID.add(line);
            }

            @Override
            public void update(double done, String status) {}
        };
        return new MutationRun(scope, options, false, listener).run(Files.createTempDirectory(folder, "scratch"));
    }

    private static MutantResult mutant(String method, String change) {
        return report.mutants().stream()
                .filter(each -> each.fault().method().name().equals(method)
                        && each.fault().change().equals(change))
                .findFirst()
                .orElseThrow(() -> new AssertionError(report.mutants().toString()));
    }

    @Test
    void showsASurvivorByItsSmallestInput() {
        MutantResult survivor = mutant("cents", "> becomes >=");
        assertThat(survivor.verdict()).isEqualTo(MutantVerdict.SURVIVED);
        assertThat(survivor.examples().get(0).code()).isEqualTo("return shop.Postage.cents(2000);");
        assertThat(survivor.examples().get(0).old()).hasToString("returns 695");
        assertThat(mutant("cents", "> becomes <=").test()).isEqualTo("shop.PostageTest#cents");
    }

    @Test
    void startsFromTheCallsOfTheTestsThatReachedASurvivor() {
        assertThat(mutant("isHeavy", "> becomes >=").examples().get(0).brief())
                .contains("zone=north;unit=kg", "isHeavy(1)");
    }

    @Test
    void provesAnEquivalentMutant() {
        assertThat(mutant("most", "> becomes >=").verdict()).isEqualTo(MutantVerdict.EQUIVALENT);
    }

    @Test
    void givesAnUnreachedMutantItsExample() {
        MutantResult unreached = mutant("unused", "returns true instead");
        assertThat(unreached.verdict()).isEqualTo(MutantVerdict.UNREACHED);
        assertThat(unreached.examples().get(0).brief()).contains("unused(false)");
    }

    @Test
    void killsAnEndlessLoopByItsSteps() {
        assertThat(mutant("countDown", "- becomes +").reason()).isEqualTo("it hangs");
    }

    @Test
    void givesEachMutantStaticStateOfItsOwn() {
        assertThat(mutant("square", "* becomes /").test()).isEqualTo("shop.RatesTest#table");
        assertThat(mutant("twelve", "12 becomes 13").test()).isEqualTo("shop.BoxTest#holdsMost");
        assertThat(mutant("seven", "7 becomes 8").test()).isEqualTo("shop.RatesTest#lazy");
        assertThat(mutant("see", "the call of add is removed").test()).isEqualTo("shop.RatesTest#sees");
    }

    @Test
    void runsTestsThatBuildOnEachOtherAsAClass() {
        assertThat(mutant("done", "returns false instead").test()).isEqualTo("shop.StepsTest");
    }

    @Test
    void namesTheTestsThatItCannotUse() {
        assertThat(report.leftOut())
                .containsOnlyKeys("shop.PostageTest#broken", "shop.PostageTest#flaky", "shop.PostageTest#spawns");
        assertThat(report.leftOut().get("shop.PostageTest#flaky")).startsWith("it is flaky");
        MutantResult doubted = mutant("remote", "returns false instead");
        assertThat(doubted.verdict()).isEqualTo(MutantVerdict.UNDECIDED);
        assertThat(doubted.reason()).startsWith("shop.PostageTest#spawns might kill it");
    }

    @Test
    void reportsWhatItHasWhenItIsInterrupted() throws Exception {
        AtomicReference<MutationRun> run = new AtomicReference<>();
        Options options = new Options(
                new Filter(List.of("Rates"), List.of()), Duration.ofMinutes(5), 1, 1, List.of(), false, Set.of());
        run.set(new MutationRun(scope, options, false, new Listener() {
            @Override
            public void say(String line) {}

            @Override
            public void update(double done, String status) {
                if (status.startsWith("2 of")) {
                    run.get().interrupt();
                }
            }
        }));

        MutationReport partial = run.get().run(Files.createTempDirectory(folder, "scratch"));

        assertThat(partial.interrupted()).isTrue();
        assertThat(partial.with(MutantVerdict.KILLED)).hasSize(2);
        assertThat(partial.with(MutantVerdict.UNDECIDED))
                .hasSize(partial.mutants().size() - 2)
                .isNotEmpty();
    }

    @Test
    void recallsWhatStillStandsAndMergesShards() throws Exception {
        Map<String, MutationReport> shards = new HashMap<>();
        for (int index = 1; index <= 2; index++) {
            shards.put(
                    "shard " + index,
                    run(new Filter(List.of(), List.of("Postage#remote", "Tariff#new"), new Shard(index, 2))));
            assertThat(SAID).isEmpty();
        }
        MutationReport merged = MutationReport.merge(shards);
        assertThat(merged.mutants())
                .isEqualTo(report.mutants().stream()
                        .filter(mutant -> !Set.of("remote", "<init>")
                                .contains(mutant.fault().method().name()))
                        .toList());
        assertThat(merged.leftOut()).isEqualTo(report.leftOut());
        shards.remove("shard 2");
        assertThatThrownBy(() -> MutationReport.merge(shards)).hasMessageContaining("[2] are missing");
    }
}
