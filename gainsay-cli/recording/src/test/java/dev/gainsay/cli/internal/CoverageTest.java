package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoverageTest {
    private static final String ON = "gainsay.coverage=true";

    static final String MONEY = """
            public class Money {
                public static int sign(boolean negative) {
                    return negative ? -1 : 1;
                }
                public static int twice(int cents) {
                    return cents + cents;
                }
                public static int fee(int cents) {
                    if (cents > 1000) {
                        return 5;
                    }
                    return 0;
                }
                public static int sum(int[] all) {
                    int sum = 0;
                    for (int each : all) {
                        sum += each;
                    }
                    return sum;
                }
                public static int last(int cents, String name) {
                    int digit = cents & 7;
                    if (digit > 9) {
                        return -1;
                    }
                    if (name == null) {
                        return -2;
                    }
                    return digit;
                }
                public static int half(int cents) {
                    return cents / 2;
                }
            }
            """;

    static final String MONEY_TEST = """
            class MoneyTest {
                @Property void signs(@ForAll boolean negative) { assertEquals(negative ? -1 : 1, Money.sign(negative)); }
                @Test void doubles() { Gainsay.agree(Gens.ints(), cents -> 2 * cents, Money::twice).seed(1).check(); }
                @Property(seed = 1) void fees(@ForAll int cents, Trial trial) {
                    trial.cover(10, cents > 1000, "large");
                    trial.cover(30, cents == 0, "free");
                    assertTrue(Money.fee(cents) >= 0);
                }
                @Property(complete = true, seed = 1) void halves(@ForAll int cents) { assertEquals(cents / 2, Money.half(cents)); }
                @Test void sumsNothing() { assertEquals(0, Money.sum(new int[0])); }
                @Test void sumsTwo() { assertEquals(3, Money.sum(new int[] {1, 2})); }
                @Test void lastDigit() { assertEquals(1, Money.last(9, "")); }
            }
            """;

    @TempDir
    private static Path common;

    private static Project money;
    private static String beforeMutants;

    @TempDir
    private Path folder;

    @BeforeAll
    static void record() throws IOException {
        money = new Project(common.resolve("a project")).write(MONEY, MONEY_TEST);
        money.test(ON, "gainsay.observations=true").passed();
        beforeMutants = money.gainsay("report", "--budget", "1s").ok() + money.covers("Money.java:3");
        money.mutate("--only", "Money#sign", "--only", "Money#twice", "--only", "Money#half")
                .ok();
    }

    @Test
    void gradesNothingOnATestsSaySo() {
        assertThat(beforeMutants)
                .contains(
                        "0.0% are complete or proved",
                        "claim a better grade for 6 of them",
                        "Money.java:3 is incomplete",
                        "A test claims it as proved");
    }

    @Test
    void withholdsAGradeWhereATestCannotFailOrAMutantLives() throws IOException {
        Project project = new Project(folder).write("""
                        public class Fare {
                            public static int of(boolean child) { return child ? 2 : 5; }
                            public static int capped(byte zones) {
                                return zones * 3;
                            }
                            public static int flat(boolean night) { return night ? 7 : 4; }
                        }
                        """, """
                        class FareTest {
                            @Property void runs(@ForAll boolean child) { Fare.of(child); }
                            @Test void examples() { assertEquals(2, Fare.of(true)); assertEquals(5, Fare.of(false)); }
                            @Property void sign(@ForAll byte zones) { assertTrue(zones < 1 || Fare.capped(zones) > 0); }
                            @Property void flat(@ForAll boolean night) { assertEquals(night ? 7 : 4, Fare.flat(night)); }
                        }
                        """);
        project.test(ON).passed();
        assertThat(project.mutate().exit()).isEqualTo(Exit.FINDING);

        assertThat(project.covers("Fare.java:2"))
                .contains("is incomplete", "claims it as proved")
                .doesNotContain("fault");
        assertThat(project.covers("Fare.java:4"))
                .contains("is incomplete", "this fault: 3 becomes 4 (survived)", "Fare.capped((byte) 1)");
        assertThat(project.covers("Fare.java:6")).contains("is proved");

        project.edit("FareTest", "assertEquals(night ? 7 : 4, Fare.flat(night))", "Fare.flat(night)");
        project.test(ON).passed();
        assertThat(project.covers("Fare.java:6")).contains("is incomplete");
    }

    @Test
    void gradesEachLineByItsBestTest() {
        assertThat(money.covers("Money.java:3"))
                .startsWith("src/shop/Money.java:3 is proved\n")
                .contains("MoneyTest#signs(boolean)");
        assertThat(money.covers("shop/Money.java:6")).contains("is complete\n", "MoneyTest#doubles");
        assertThat(money.covers("Money.java:32")).contains("is complete\n", "MoneyTest#halves");
        assertThat(money.covers("Money.java:12")).contains("is incomplete\n").doesNotContain("doubles");
        assertThat(money.covers("Money.java:27")).isEqualTo("src/shop/Money.java:27 is unreached\n");
        assertThat(money.covers("Money.java:4")).endsWith("has no code\n");
    }

    @Test
    void shrinksTheInputThatReachesALine() {
        assertThat(money.covers("Money.java:10")).endsWith("\n  cents = 1001\n");
    }

    @Test
    void countsBranchesAndRounds() {
        assertThat(money.covers("Money.java:16"))
                .contains("Branches taken: 2 of 2", "zero times: yes, once: no, many times: yes");
        assertThat(money.covers("Money.java:26")).contains("incomplete, in part", "Branches taken: 1 of 2");
    }

    @Test
    void tellsDeadCodeFromUnreachedAndNamesIdleTests() {
        assertThat(money.gainsay("report", "--budget", "5m").ok())
                .containsPattern(" 4 +2 +10 +2 +1  src/shop/Money.java")
                .endsWith("no grade to the others:\n  shop.MoneyTest#sumsNothing\n");
    }

    @Test
    void failsBelowAMinimum() {
        assertThat(money.gainsay("report", "--budget", "5m", "--min", "incomplete=88,proved=22")
                        .exit())
                .isZero();
        Project.Said missed = money.gainsay("report", "--budget", "5m", "--min", "complete=34");
        assertThat(missed.exit()).isEqualTo(Exit.FINDING);
        assertThat(missed.err()).contains("33.3% of the blocks are complete or better, and the minimum is 34.0%");
    }

    @Test
    void writesLcovAndTheLinesThatTycheReads() throws IOException {
        money.gainsay("report", "--budget", "5m", "--output", "lcov.info").ok();
        assertThat(Files.readString(money.folder().resolve("lcov.info")))
                .contains(
                        "SF:src/shop/Money.java\n",
                        "DA:15,2\n",
                        "DA:27,0\n",
                        "BRDA:26,0,0,0\n",
                        "FNDA:2,shop/Money::sum([I)I\n")
                .doesNotContain("DA:24,")
                .endsWith("end_of_record\n");
        List<JsonNode> tries = new ArrayList<>();
        for (String line :
                money.gainsay("report", "--format", "tyche").ok().lines().toList()) {
            tries.add(new ObjectMapper().readTree(line));
        }
        assertThat(tries)
                .filteredOn(each -> each.get("property").asText().contains("fees"))
                .hasSize(1000)
                .allSatisfy(each -> assertThat(
                                each.get("type").asText() + each.get("status").asText())
                        .isEqualTo("test_casepassed"))
                .anySatisfy(each -> assertThat(each.get("representation").asText() + each.get("features"))
                        .isEqualTo("cents = 0{\"free\":\"yes\"}"));
    }

    @Test
    void refusesBadInput() {
        money.gainsay("covers", "Money.java").refused("Money.java:42");
        money.gainsay("covers", "Other.java:1").refused("Other.java");
        money.gainsay("report", "--min", "complete=101").refused("--min");
        money.gainsay("report", "--store", "nowhere").refused("nowhere");
        money.gainsay("report", "--output", "no/report.html").refused("--output");
        new Project(folder).gainsay("report").refused("gainsay.coverage=true");
    }

    @Test
    void doesNotMissWhatTheCompilerMade() throws IOException {
        Project project = new Project(folder).write("""
                public record Made(String name) {
                    enum Size { SMALL, LARGE }
                    static int of(String word) {
                        switch (word) {
                            case "Aa": return 1;
                            case "BB": return 2;
                            default: return 0;
                        }
                    }
                    static int of(Size size) {
                        return switch (size) { case SMALL -> 1; case LARGE -> 2; };
                    }
                    static int read(java.util.function.Supplier<Reader> source) throws IOException {
                        try (Reader in = source.get()) {
                            int first = in.read();
                            assert first > 0 : "empty" + first;
                            return first;
                        }
                    }
                    synchronized int locked(List<String> log) {
                        try {
                            synchronized (log) { return log.size(); }
                        } finally {
                            log.add(name);
                        }
                    }
                }
                """, """
                class MadeTest {
                    @Test void all() throws IOException {
                        assertEquals(3, Made.of("Aa") + Made.of("BB") + Made.of(""));
                        assertEquals(3, Made.of(Made.Size.SMALL) + Made.of(Made.Size.LARGE));
                        assertEquals('a', Made.read(() -> new StringReader("a")));
                        assertEquals(0, new Made("").locked(new ArrayList<>()));
                    }
                }
                """);
        project.test(ON).passed();
        assertThat(project.gainsay("report", "--min", "incomplete=100", "--format", "lcov")
                        .ok())
                .doesNotContainPattern("DA:.*,[0-]\n")
                .contains("BRF:5\n");
    }

    @Test
    void keepsTestsApartInParallelAndInTwoJvms() throws IOException {
        String test = """
                class %1$sTest {
                    static final java.util.concurrent.CyclicBarrier BOTH = new java.util.concurrent.CyclicBarrier(2);
                    @Test void inThread() throws Exception {
                        BOTH.await();
                        Thread thread = new Thread(() -> Money.%2$s(1));
                        thread.start();
                        thread.join();
                        BOTH.await();
                    }
                    @Test void direct() throws Exception { BOTH.await(); Money.fee(%3$d); BOTH.await(); }
                }
                """;
        Project project = new Project(folder)
                .write(MONEY, test.formatted("One", "twice", 0), test.formatted("Other", "half", 2000));
        String parallel = "junit.jupiter.execution.parallel.";
        String[] parameters = {
            ON,
            parallel + "enabled=true",
            parallel + "mode.default=concurrent",
            parallel + "config.strategy=fixed",
            parallel + "config.fixed.parallelism=4"
        };
        String jacoco = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.contains("org.jacoco.agent"))
                .findFirst()
                .orElseThrow();
        Path executed = folder.resolve("jacoco.exec");
        try (Jvm beside =
                new Jvm(Map.of(), List.of(), "-javaagent:" + jacoco + "=includes=shop.*,destfile=" + executed)) {
            beside.start(project, ".*OneTest", parameters);
            Jvm.shared().start(project, ".*OtherTest", parameters);
            Jvm.shared().await().passed();
            assertThat(beside.await().passed().said()).doesNotContain("gainsay: warning");
        }
        assertThat(Files.readString(executed, StandardCharsets.ISO_8859_1)).contains("shop/Money");
        assertThat(project.covers("Money.java:6")).endsWith("incomplete\n  shop.OneTest#inThread\n");
        assertThat(project.covers("Money.java:12")).endsWith("incomplete\n  shop.OneTest#direct\n");
        assertThat(project.covers("Money.java:32")).endsWith("incomplete\n  shop.OtherTest#inThread\n");
        assertThat(project.covers("Money.java:10")).endsWith("incomplete\n  shop.OtherTest#direct\n");
    }

    @Test
    void leavesOutWhatRanOnOtherClassesAndKeepsWhatIsCached() throws IOException {
        Project project = new Project(folder).write(MONEY, "class FeeTest { @Test void fee() { Money.fee(0); } }");
        project.test(ON, "gainsay.cache=true").passed();
        assertThat(project.test(ON, "gainsay.cache=true").ran()).isEmpty();
        assertThat(project.covers("Money.java:12")).contains("FeeTest#fee");
        project.edit("Money", "public class Money {", "public class Money {\n");
        assertThat(project.gainsay("covers", "Money.java:13").out()).doesNotContain("FeeTest#fee");
        assertThat(project.test(ON, "gainsay.cache=true").ran()).containsExactly("fee");
        assertThat(project.covers("Money.java:13")).contains("FeeTest#fee");
    }

    @Test
    void aPropertyThatFailsGradesNothingComplete() throws IOException {
        Project project = new Project(folder)
                .write(
                        MONEY,
                        "class HalfTest { @Property(complete = true) void halves(@ForAll int n) { assertEquals(n >> 1, Money.half(n)); } }");
        assertThat(project.test(ON).with("failed")).containsExactly("halves");
        assertThat(project.covers("Money.java:32")).contains("is incomplete");
    }

    @Test
    void changesNoScheduleAndNoGuidedResult() throws IOException {
        Project project = new Project(folder).write("""
                class Counter {
                    int count;
                    void add() { for (int i = 0; i < 1; i++) { count++; } }
                    static boolean opens(int code) { return code == 918273645; }
                }
                """, """
                class CounterTest {
                    @Property(seed = 1) void races(Trial trial) {
                        Counter counter = new Counter();
                        trial.inParallel(counter::add, counter::add);
                        assertEquals(2, counter.count);
                    }
                    @Property(seed = 1, guided = true) void locked(@ForAll int code) { assertFalse(Counter.opens(code)); }
                }
                """);
        try (Jvm jvm = new Jvm(Map.of(), List.of())) {
            Jvm.Results results = jvm.run(project, ON, "gainsay.cache=true");
            assertThat(results.said())
                    .contains("code = 918273645", "Counter.java:3 writes count")
                    .doesNotContain("an element", "gainsay: warning");
        }
        assertThat(project.covers("Counter.java:3")).contains("CounterTest#races");
    }
}
