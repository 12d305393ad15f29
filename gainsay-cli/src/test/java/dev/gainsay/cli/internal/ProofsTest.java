package dev.gainsay.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The long budgets are for a slow machine: a run ends as soon as every method is settled. */
@Tag("slow")
class ProofsTest {
    private static final String EXAMPLES = Path.of("../examples/proofs/src/main/java")
            .toAbsolutePath()
            .normalize()
            .toString();

    @TempDir
    Path folder;

    private void write(String side, String members) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve(side + "/p")).resolve("M.java"), """
                package p;
                import java.util.*;
                public class M {
                    @interface SameAs { String value(); }
                    @interface Example { String[] args(); String returns(); }
                """ + members + "}");
    }

    private Ran check(String target, String... options) {
        return Ran.gainsay(
                folder,
                Stream.concat(Stream.of("check", target, "--seed", "1"), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** For a run that spends its whole budget. That is short, and grows while the machine is too slow to try an input. */
    private Ran checkToTheEnd(String target, String... options) {
        for (int seconds = 4; ; seconds *= 4) {
            Ran ran = check(
                    target,
                    Stream.concat(Stream.of(options), Stream.of("--no-cache", "--budget", seconds + "s"))
                            .toArray(String[]::new));
            if (!ran.out().contains(" skipped,") || seconds > 200) {
                return ran;
            }
        }
    }

    @Test
    void provesABinarySearchWithItsIndices() {
        Ran ran = check(
                EXAMPLES,
                "--only",
                "com.acme.Search",
                "--only",
                "Arithmetic#twice",
                "--exceptions",
                "--fail-on",
                "unproved",
                "--budget",
                "400s");
        assertThat(ran.out()).contains("Proved", "Search.find", "assuming that memory and stack suffice", "2 proved");
        assertThat(ran.exit()).isZero();
    }

    @Test
    void onlyTestsTheSearchWhoseMiddleOverflows() {
        Ran ran = checkToTheEnd(EXAMPLES, "--only", "NaiveSearch", "--fail-on", "unproved");
        assertThat(ran.out()).contains("No failure was found").doesNotContain("Proved");
        assertThat(ran.exit()).isEqualTo(Exit.FINDING);
    }

    @Test
    void showsEachKindOfFailureByItsSmallestExample() throws IOException {
        write("my code", """
                public record P(int x) {}
                public enum E { A, B, C }
                public static void needle(P p, E e, String s, int[] a) {
                    if (p == null || s == null || a == null || a.length != 2) return;
                    assert !(p.x() * 77 == 1234567 & e == E.C & s.startsWith("zq") & a[1] * 13 == -7654321);
                }
                static int divide(int x) { assert x != 0 : "requires a divisor"; return 7 / x; }
                public static int caller(int x) { return divide(x - 4); }
                public static void nothing(int x) { assert x * 2 == 1 : "requires the impossible"; }
                @SameAs("slow") public static int fast(int x) { return x >> 1; }
                static int slow(int x) { return x / 2; }
                @Example(args = {"1", "1"}, returns = "3") public static int add(int a, int b) { return a + b; }
                @Example(args = {"hi", "{1}"}, returns = "hi1") static String join(String s, long[] a) { return s + a[0]; }
                @Example(args = "(", returns = "1") static int typo(int a) { return a; }
                @SameAs("slow") private static int hidden(int x) { return x; }
                """);
        Ran ran = check("./my code", "--budget", "120s");
        assertThat(ran.out())
                .containsIgnoringWhitespaces(
                        "M.needle(new P(1784937507), E.C, \"zq\", new int[] {0, -991735093}) throws java.lang.AssertionError",
                        "M.java:12 M.divide M.caller(4) throws java.lang.AssertionError: requires a divisor",
                        "M.fast(-1) returns -1 but M.slow(-1) returns 0",
                        "M.add(1, 1) returns 2 but its @Example says that it returns 3",
                        "Proved M.divide(int)",
                        "M.nothing(int): no input meets its assumptions",
                        "M.typo(int): the @Example with args [(] was not run",
                        "M.hidden(int): an example has to call it from outside its class",
                        "4 methods fail",
                        "1 proved, 1 tested, 3 skipped");
        assertThat(ran.exit()).isEqualTo(Exit.FINDING);
    }

    @Test
    void countsOnlyTheExceptionsThatWereNotMeant() throws IOException {
        write("code", """
                public static int slip(int x) { return 7 / (x - 3); }
                public static int meant(int x) { if (x == 3) throw new ArithmeticException(); return Math.addExact(x, 1); }
                """);
        Ran ran = check("./code", "--exceptions", "--format", "json", "--budget", "120s");
        assertThat(ran.out())
                .containsIgnoringWhitespaces(
                        "\"method\": \"meant\", \"parameters\": [\"int\"], \"verdict\": \"proved\"",
                        "\"method\": \"slip\", \"parameters\": [\"int\"], \"verdict\": \"fails\"",
                        "\"code\": \"p.M.slip(3);\\nreturn null;\"",
                        "\"outcome\": \"throws java.lang.ArithmeticException\"");
        assertThat(check("./code").out()).contains("NOTHING WAS EXAMINED: no method can reach an assert");
    }

    @Test
    void anAssertCanDemandAProof() throws IOException {
        write(
                "code",
                "public static void f(List<String> l) { assert l.toString().length() >= 2 : \"prove the size\"; }");
        Ran ran = checkToTheEnd("./code");
        assertThat(ran.out()).contains("Not proved, though an assert demands it", "M.f(List)");
        assertThat(ran.exit()).isEqualTo(Exit.FINDING);
    }

    @Test
    void aDiffProvesOneMethodAndRefutesAnotherThatChanceCannot() throws IOException {
        String scrambled = "(x ^ x >>> 13) * 0x45d9f3b";
        write(
                "old",
                "public static int same(int x) { return x * 2; } public static int odd(int x) { return " + scrambled
                        + "; }");
        write(
                "new",
                "public static int same(int x) { return x << 1; } public static int odd(int x) { int h = " + scrambled
                        + "; return h ^ (~(h + 77) & h + 76) >>> 31; }");
        Ran ran = Ran.gainsay(folder, "diff", "./old", "./new", "--seed", "1", "--budget", "120s");
        assertThat(ran.out()).containsIgnoringWhitespaces("old: returns -77 new: returns -78", "Proved M.same(int)");
    }

    @Test
    void aStrictCheckDoesNotProveAwayAnotherMessage() throws IOException {
        write("code", """
                @SameAs("slow") public static int fast(int x) { if ((x ^ x >>> 13) * 0x45d9f3b == 77) throw new Error("a"); return x; }
                static int slow(int x) { if ((x ^ x >>> 13) * 0x45d9f3b == 77) throw new Error("b"); return x; }
                """);
        assertThat(check("./code", "--budget", "120s").out()).contains("1 proved");
        assertThat(checkToTheEnd("./code", "--strict").out()).contains("fast").doesNotContain("Proved");
    }

    @Test
    void explainsAMethodAsAGraph() {
        Ran ran = Ran.gainsay(folder, "explain", "com.acme.Search#find", EXAMPLES, "--budget", "400s");
        assertThat(ran.out())
                .startsWith("digraph \"com.acme.Search#find\"")
                .contains("With --exceptions: proved", "middle < sorted.length", "never reached");
        assertThat(ran.exit()).isZero();
    }

    @Test
    void refusesWhatNamesNothing() throws IOException {
        write("code", "@SameAs(\"absent\") public static int f(int x) { return x; }");
        Ran.gainsay(folder, "explain", "p.M", "./code").assertRefused("names no method");
        Ran.gainsay(folder, "check").assertRefused("No target was given");
        Ran ran = check("./code");
        assertThat(ran.err()).contains("@SameAs on M.f(int) names absent");
        assertThat(ran.exit()).isEqualTo(Exit.BAD_INPUT);
        assertThat(Ran.gainsay(folder, "explain", "p.M#g", "./code").err()).contains("matches no method");
    }
}
