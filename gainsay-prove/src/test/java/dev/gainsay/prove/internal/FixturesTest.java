package dev.gainsay.prove.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.prove.internal.solve.Solver;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the cases in the text files beside this class. Each starts with {@code == title: expected verdict}, and is about {@code f}. */
class FixturesTest {
    private interface Question {
        ProofResult ask(Compiled code, String type, Duration budget);
    }

    private static final Duration BUDGET = Duration.ofSeconds(40);
    private static final Duration BRIEF = Duration.ofMillis(1500);
    private static final Prover PROVER = new Prover(warning -> {
        throw new AssertionError(warning);
    });

    @TempDir
    Path folder;

    @AfterAll
    static void stopSolver() {
        PROVER.close();
    }

    @TestFactory
    Stream<DynamicTest> versions() throws IOException {
        return cases("versions", FixturesTest::equivalent);
    }

    @TestFactory
    Stream<DynamicTest> allThatACallerSeesCounts() throws IOException {
        return cases("observed", FixturesTest::equivalent);
    }

    @TestFactory
    Stream<DynamicTest> callsThatAreNotEntered() throws IOException {
        return cases("calls", FixturesTest::equivalent);
    }

    @TestFactory
    Stream<DynamicTest> collectionsStreamsAndValues() throws IOException {
        return cases("models", FixturesTest::equivalent);
    }

    private static ProofResult equivalent(Compiled code, String type, Duration budget) {
        return PROVER.equivalent(
                Compiled.subject(code.old(), type, "f"), Compiled.subject(code.next(), type, "f"), budget);
    }

    @TestFactory
    Stream<DynamicTest> asserts() throws IOException {
        return cases("asserts", holds(PROVER, Goal.ASSERTS));
    }

    @TestFactory
    Stream<DynamicTest> exceptions() throws IOException {
        return cases("exceptions", holds(PROVER, Goal.EXCEPTIONS));
    }

    @TestFactory
    Stream<DynamicTest> properties() throws IOException {
        return cases("properties", holds(PROVER, Goal.PROPERTY));
    }

    @TestFactory
    Stream<DynamicTest> intervalsAloneWhenTheSolverDoesNotLoad() throws IOException {
        List<String> warnings = new ArrayList<>();
        Prover unaided = new Prover(new Solver(List.of(folder), warnings::add));
        return Stream.concat(
                cases("intervals", holds(unaided, Goal.EXCEPTIONS)),
                Stream.of(DynamicTest.dynamicTest(
                        "warns once",
                        () -> assertThat(warnings).singleElement().asString().contains("did not load"))));
    }

    @TestFactory
    Stream<DynamicTest> output() throws IOException {
        return cases(
                "output",
                (code, type, budget) -> PROVER.equivalent(
                        Compiled.subject(code.old(), type, "f"),
                        Compiled.subject(code.next(), type, "f"),
                        Goal.OUTPUT,
                        budget));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {{ ## private }} static int n() { return 1; }                            | L.n()
        {{ ## private }} static int n;                                           | L.n
        static {{ ## final }} int n = 1;                                         | (L.n = 1)
        static {{ ## abstract }} class K {}                                      | new L.K() == null ? 0 : 1
        static {{ class ## interface }} K { static int n() { return 1; } }       | L.K.n()
        {{ ## private }} static int n() { return 1; }                            | ((java.util.function.IntSupplier) L::n) == null ? 0 : 1
        """)
    void provesNothingOfACallerThatNoLongerLinks(String library, String use) throws IOException {
        Compiled code =
                Compiled.of(folder, Map.of("L", library, "C", "static int f() { return {{ " + use + " ## 0 }}; }"));
        Files.copy(folder.resolve("old/C.class"), folder.resolve("new/C.class"), StandardCopyOption.REPLACE_EXISTING);
        MethodReference old = Compiled.subject(code.old(), "C", "f");
        MethodReference next = Compiled.subject(new ClassPath(List.of(folder.resolve("new"))), "C", "f");
        assertThat(describe(PROVER.equivalent(old, old, BUDGET))).isEqualTo("proved");
        assertThat(describe(PROVER.equivalent(old, next, BUDGET))).contains("fails to link");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        public static int g(int n) { return {{ n * 2 ## twice(n) }}; } {{ ## private static int twice(int n) { return n + n; } }} | proved
        public static int g(int n) { return {{ n * 2 ## n * 3 }}; }                                                               | open .*Class#forName.*
        {{ ## @Deprecated }} public static int g(int n) { return n; }                                                             | open .*Class#forName.*
        """)
    void provesACallerOfReflectionOnlyIfTheWholeChangeIsProved(String target, String expected) {
        Compiled code = Compiled.of(folder, Map.of("L", target, "C", """
                static Object call(String name, int n) throws Exception { for (; n < 0; n++) {} return Class.forName(name).getMethod("g", int.class).invoke(null, n); }
                static Object f(String name, int n) throws Exception { return call(name, {{ n * 2 ## n + n }}); }"""));
        assertThat(describe(equivalent(code, "C", BUDGET))).matches(expected);
    }

    @ParameterizedTest
    @CsvSource({"'', proved", "'private static void h() {}', open .*"})
    void provesACallerThatListsPrivateMethodsOnlyWhileTheyAreTheSame(String added, String expected) {
        Compiled code = Compiled.of(folder, Map.of("C", """
                static int count(Class<?> c, int n) { for (; n < 0; n++) {} return c.getDeclaredMethods().length; }
                static int f(Class<?> c, int n) { return count(c, {{ n * 2 ## n + n }}); } {{ ## %s }}""".formatted(added)));
        assertThat(describe(equivalent(code, "C", BUDGET))).matches(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        int f(int n) { Map<Object, Object> m = new IdentityHashMap<>(); | m.put(a, a); return m.put(BOX, a) == null ? 0 : 1; }
        final Map<Object, Object> m = new IdentityHashMap<>(); int f(int n) { | m.put(a, a); return m.put(BOX, a) == null ? 0 : 1; }
        boolean f(java.util.concurrent.atomic.AtomicReference<Integer> r, int n) { | r.set(a); return r.compareAndSet(BOX, null); }
        int f(int n) { | return System.identityHashCode(a) - System.identityHashCode(BOX); }
        """)
    void provesNothingWhereTheJdkTellsEqualBoxesApart(String start, String end) {
        String members = start + "Integer a = n;" + end.replace("BOX", "{{ a ## (Integer) n }}");
        assertThat(describe(equivalent(Compiled.of(folder, Map.of("C", members)), "C", BUDGET)))
                .matches("open .*==.*");
    }

    /** Each has a class path of its own, since its change stands in the way of other proofs. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        call       | implements java.util.concurrent.Callable<Integer> { public Integer call() { return N; } }              | java.util.concurrent.ExecutorService e, List l | e.invokeAll(l)
        read       | extends java.io.InputStream { public int read() { return N; } }                                        | java.io.BufferedReader r | r.read()
        getMessage | extends Exception { public String getMessage() { return "" + N; } }                                    | Object o                 | String.valueOf(o)
        getMessage | extends Exception { public String getMessage() { return "" + N; } }                                    | Exception e              | Objects.toString(e)
        get        | extends AbstractList<Integer> { public Integer get(int i) { return N; } public int size() { return 1; } } | Object o              | o.hashCode()
        hashCode   | { public int hashCode() { return N; } }                                                                | List<L.K> l              | Set.copyOf(l)
        get        | extends AbstractList<Integer> { public Integer get(int i) { return N; } public int size() { return 1; } } | L.K k                 | List.copyOf(k)
        get        | extends AbstractList<Integer> { public Integer get(int i) { return N; } public int size() { return 1; } } | L.K k                 | new ArrayList<>(k)
        getTime    | extends Date { public long getTime() { return N; } }                                                   | Object o                 | String.format("%tQ", o)
        """)
    void followsTheJdkIntoAnObjectThatItWrapsOrLooksInto(String method, String type, String parameters, String call) {
        for (String value : List.of("{{ 1 ## 2 }}", "1")) {
            Compiled code = Compiled.of(
                    folder.resolve("v" + value.length()),
                    Map.of("L", "static final class K " + type.replace("N", value), "C", """
                    static Object f(%s, int n) throws Exception { return {{ n * 2 ## n + n }} > 0 ? %s : null; }""".formatted(
                                    parameters, call)));
            assertThat(describe(equivalent(code, "C", BUDGET)))
                    .matches(value.equals("1") ? "proved" : "open .*K#" + method + ", which changed.*");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Function<Object, Object> | apply(Object o) | Optional.of(n).map(k)
        Supplier<String>         | get()           | Objects.requireNonNull(null, k)
        """)
    void followsAFunctionThatUnchangedCodeHandsToTheJdk(String type, String method, String call) {
        Compiled code = Compiled.of(folder, Map.of("C", """
                static final class K implements %1$s { public String %2$s { return {{ "a" ## "b" }}; } }
                static Object g(%1$s k, int n) { for (; n < 0; n++) {} return %3$s; }
                static Object f(%1$s k, int n) { return g(k, {{ n * 2 ## n + n }}); }""".formatted(type, method, call)));
        assertThat(describe(equivalent(code, "C", BUDGET))).startsWith("open");
    }

    @Test
    void provesNothingOfTheTextOfElementsWhoseConstructorChanged() {
        Compiled code = Compiled.of(folder, Map.of("C", """
                static final class K { final int n; K(int m) { n = {{ m ## -m }}; } public String toString() { return "" + n; } }
                static String f(List<K> all, int n) { return {{ n * 2 ## n + n }} + ":" + all; }"""));
        assertThat(describe(equivalent(code, "C", BUDGET))).matches("open .*constructor of C.K.*");
    }

    /** The class of the field's map decides, so each has a class path of its own. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Hashtable<>() | StringBuilder t = new StringBuilder(); {{ for (Map.Entry<String, String> e : m.entrySet()) t.append(e.getKey()); ## m.forEach((key, v) -> t.append(key)); }} return t.toString();
        AbstractMap<>() { public String get(Object key) { return "a"; } public Set<Map.Entry<String, String>> entrySet() { return Set.of(); } } | return {{ m.containsKey(k) ? m.get(k) : null ## m.get(k) }};
        HashMap<>() { public String get(Object key) { return "a"; } } | return {{ m.containsKey(k) ? m.get(k) : k ## m.getOrDefault(k, k) }};
        """)
    void provesNothingByAContractThatAMapOfTheProjectBreaks(String map, String body) {
        for (String made : List.of(map, "TreeMap<>()")) {
            Compiled code = Compiled.of(
                    folder.resolve(made.substring(0, 5)),
                    Map.of("C", "final Map<String, String> m = new " + made + "; String f(String k) {" + body + "}"));
            assertThat(describe(equivalent(code, "C", made.equals(map) ? BRIEF : BUDGET)))
                    .startsWith(made.equals(map) ? "open" : "proved");
        }
    }

    @Test
    void provesACallerOfResourcesOnlyWhileTheyAreTheSame() throws IOException {
        Compiled.of(folder, Map.of("C", """
                static int read(int n) throws Exception { int s = 0; for (int i = 0; i < n; i++) s += C.class.getResourceAsStream("rate").read(); return s; }
                static int f(int n) throws Exception { return read({{ n * 2 ## n + n }}); }"""));
        Files.writeString(folder.resolve("old/rate"), "1");
        for (String rate : List.of("1", "2")) {
            Files.writeString(folder.resolve("new/rate"), rate);
            ProofResult verdict = PROVER.equivalent(
                    Compiled.subject(new ClassPath(List.of(folder.resolve("old"))), "C", "f"),
                    Compiled.subject(new ClassPath(List.of(folder.resolve("new"))), "C", "f"),
                    BUDGET);
            assertThat(describe(verdict)).matches(rate.equals("1") ? "proved" : "open .*resource.*");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ONE_THREAD | static int n; static int f() { return n - n; }
        ONE_THREAD | static int n; static void f() { n = 1; }
        VALUES     | static Integer a, b; static void f(int n) { a = n; b = {{ a ## n }}; }
        PRINTING   | static void f() { {{ System.out.println(); ## }} }
        UNSEEN     | static void f(Runnable r) { r.run(); }
        COLLECTIONS | static int f(List<String> l) { return l.size(); }
        UNDISTURBED | interface Log { void add(String s); } static void f(List<String> l, Log log) { {{ for (String s : l) log.add(s); ## l.forEach(s -> log.add(s)); }} }
        HASH_ORDER | static Object f(String k) { Map<String, Integer> m = new HashMap<>(); {{ m.put(k, 1); ## m.merge(k, 1, Integer::sum); }} return m; }
        MESSAGES   | static void f() { throw new Error({{ "a" ## "b" }}); }
        """)
    void namesWhatItAssumed(Assumption assumption, String members) {
        Compiled code = Compiled.of(folder, Map.of("C", members));
        assertThat(PROVER.equivalent(
                        Compiled.subject(code.old(), "C", "f"), Compiled.subject(code.next(), "C", "f"), BUDGET))
                .isInstanceOfSatisfying(
                        ProofResult.Proved.class,
                        proved -> assertThat(proved.assumptions()).contains(assumption));
    }

    @Test
    void explainsEachBlockOfALoop() {
        Compiled code = Compiled.of(folder, Map.of("C", """
                static int f(int[] a) {
                    int sum = 0;
                    for (int i = 0; i < a.length; i++) {
                        sum += a[i];
                    }
                    return sum;
                }"""));
        assertThat(PROVER.explain(Compiled.subject(code.old(), "C", "f"), BUDGET)
                        .toDot(List.of("a \"remark\"")))
                .startsWith("digraph \"C#f\" {")
                .contains("i < a.length", "0 <= i", "a != null", "b2 -> b1;", "a \\\"remark\\\"");
    }

    @Test
    void aHandlerIsReachedAfterAFailedAssert() {
        Compiled code = Compiled.of(
                folder,
                Map.of(
                        "C",
                        "static int f(int x) { try { assert x > 0; } catch (AssertionError e) { return 1; } return 0; }"));
        assertThat(PROVER.explain(Compiled.subject(code.old(), "C", "f"), BUDGET)
                        .places())
                .allMatch(Explanation.Place::reachable);
    }

    @Test
    void findsArgumentsThatReachABlock() {
        Compiled code = Compiled.of(
                folder, Map.of("C", "static int f(int x) { if (x * 77 == 1234567) { return 1; } return 0; }"));
        assertThat(PROVER.reach(Compiled.subject(code.old(), "C", "f"), Map.of("C.f(I)I", Set.of(1)), BUDGET))
                .singleElement()
                .satisfies(
                        arguments -> assertThat((Integer) arguments.get(0) * 77).isEqualTo(1234567));
    }

    private static Question holds(Prover prover, Goal goal) {
        return (code, type, budget) -> prover.holds(Compiled.subject(code.old(), type, "f"), goal, Map.of(), budget);
    }

    private Stream<DynamicTest> cases(String file, Question question) throws IOException {
        Map<String, String> classes = new LinkedHashMap<>();
        Map<String, String> headings = new LinkedHashMap<>();
        try (InputStream in = getClass().getResourceAsStream(file + ".txt")) {
            Matcher each = Pattern.compile("(?ms)^== (.*?)$(.*?)(?=^== |\\z)")
                    .matcher(new String(in.readAllBytes(), java.nio.charset.StandardCharsets.UTF_8));
            while (each.find()) {
                String type = "C" + classes.size();
                headings.put(type, each.group(1));
                classes.put(type, each.group(2).replace("SELF", type));
            }
        }
        Compiled code = Compiled.of(folder, classes);
        return headings.entrySet().stream()
                .map(heading -> DynamicTest.dynamicTest(heading.getValue(), () -> {
                    String expected =
                            heading.getValue().substring(heading.getValue().indexOf(": ") + 2);
                    // Where any reason will do, the prover would spend all that it is given on one tactic after
                    // another.
                    ProofResult verdict =
                            question.ask(code, heading.getKey(), expected.equals("open .*") ? BRIEF : BUDGET);
                    if (verdict instanceof ProofResult.Open
                            && !describe(verdict).matches(expected)) {
                        // A slow machine may have run out of time. A proof gets no second chance.
                        verdict = question.ask(code, heading.getKey(), BUDGET.multipliedBy(10));
                    }
                    assertThat(describe(verdict)).as(heading.getValue()).matches(expected);
                }));
    }

    private static String describe(ProofResult verdict) {
        if (verdict instanceof ProofResult.Open open) {
            assertThat(open.reason()).doesNotStartWith(Prover.FAULT);
            return "open " + open.leads() + " " + open.reason();
        }
        return verdict instanceof ProofResult.Proved proved
                ? proved.ends() ? "proved" : "proved if it ends"
                : "vacuous";
    }
}
