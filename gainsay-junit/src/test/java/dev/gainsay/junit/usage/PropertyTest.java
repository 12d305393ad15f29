package dev.gainsay.junit.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gainsay.Check;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Provides;
import dev.gainsay.Trial;
import dev.gainsay.constraint.InRange;
import dev.gainsay.constraint.Size;
import dev.gainsay.internal.trial.Preparation;
import dev.gainsay.junit.ForAll;
import dev.gainsay.junit.Pin;
import dev.gainsay.junit.Property;
import java.io.IOException;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.opentest4j.AssertionFailedError;

class PropertyTest {
    record Coin(int value) {}

    static class Failing {
        @Property(seed = 1)
        void sums(
                @ForAll("coins") Coin a,
                @ForAll @Size(min = 1) List<@InRange(min = 3, max = 9) Integer> rest,
                Trial trial) {
            assertTrue(a.value() + trial.draw(Gens.ints(0, 5)) < 100, "too much");
        }

        static Gen<Coin> coins() {
            return Gens.ints(0, 1000).map(Coin::new);
        }

        @Property
        void checked(@ForAll boolean flag) throws IOException {
            throw new IOException("no disk");
        }

        @Property(checkCoverage = true)
        void starved(@ForAll int n, Trial trial) {
            trial.cover(10, n == 54_321, "exact");
        }

        @Property
        void assumesTooMuch(@ForAll int n) {
            Assumptions.assumeTrue(n == 54_321_987);
        }

        @Property(mustProve = true)
        void unproved(@ForAll String text) {}
    }

    @Test
    void aFailureShowsTheInputTheUsersErrorAndHowToReplayIt() {
        Launched run = Launched.run(Failing.class);
        assertThat(run.thrown("sums"))
                .isExactlyInstanceOf(AssertionError.class)
                .hasMessageStartingWith(
                        "Fails for this input: a = new Coin(95), rest = new ArrayList<>(Arrays.asList(3)), draw3 = 5\n\n    a = new Coin(95)\n")
                .hasMessageContaining("too much")
                .hasMessageFindingMatch(
                        "@Pin\\(\"sums\"\\) static List<\\?> \\w+\\(\\) \\{ return Arrays.asList\\(new Coin\\(95\\), ")
                .hasMessageEndingWith("@Property(seed = 1L), or -Dgainsay.seed=1")
                .cause()
                .isInstanceOf(AssertionFailedError.class)
                .satisfies(cause -> assertThat(List.of(cause.getStackTrace()))
                        .last()
                        .extracting(StackTraceElement::getMethodName)
                        .isEqualTo("sums"));
        assertThat(run.thrown("checked"))
                .isExactlyInstanceOf(AssertionError.class)
                .hasCauseExactlyInstanceOf(IOException.class);
        assertThat(run.thrown("starved"))
                .isExactlyInstanceOf(AssertionError.class)
                .hasMessageContaining("too few inputs labelled \"exact\"");
        assertThat(run.thrown("assumesTooMuch"))
                .isExactlyInstanceOf(AssertionError.class)
                .hasMessageContaining("the assumption at PropertyTest.java");
        assertThat(run.thrown("unproved"))
                .isExactlyInstanceOf(AssertionError.class)
                .hasMessageContaining("must be proved");
    }

    abstract static class Contract<T> {
        @Property
        void inherited(@ForAll List<T> values) {
            values.forEach(value -> assertTrue(value instanceof Coin coin && coin.value() == 7));
        }
    }

    static class Passing extends Contract<Coin> {
        private final int limit = 5;

        @Provides
        static Gen<Coin> sevens() {
            return Gens.just(new Coin(7));
        }

        Gen<Integer> small() {
            return Gens.ints(0, limit);
        }

        @Property
        void generators(
                @ForAll("small") long own,
                @ForAll("dev.gainsay.junit.usage.PropertyTest$Failing#coins") Coin foreign,
                TestInfo info) {
            assertTrue(own <= limit
                    && foreign.value() <= 1000
                    && info.getDisplayName().startsWith("generators"));
        }

        @Property(mustProve = true)
        void exhausted(@ForAll boolean flag, @ForAll DayOfWeek day) {}

        @Property(labelExamples = true)
        void labelled(@ForAll int n, Trial trial) {
            trial.cover(99, n < 0, "negative");
        }

        @Test
        void ordinary() {}

        @Nested
        class Inner {
            @Property
            void nested(@ForAll("small") int n, @ForAll Optional<Coin> coin) {
                assertTrue(n <= limit && coin.orElse(new Coin(7)).value() == 7);
            }
        }
    }

    @Test
    void propertiesRunBesideOrdinaryTestsAndPrintOnlyTheirLabels() {
        assertThat(Launched.run(Passing.class).passed(6).printed())
                .startsWith("Passing.labelled: Passed 1,000 tries.")
                .contains("negative  (warning: 99% required)", "negative\n    n = -1");
    }

    @Test
    void propertiesRunInParallel() {
        Launched.run(
                        Passing.class,
                        "junit.jupiter.execution.parallel.enabled",
                        "true",
                        "junit.jupiter.execution.parallel.mode.default",
                        "concurrent")
                .passed(6);
    }

    static class Counting {
        static final List<Integer> FREE = new ArrayList<>();
        static final List<Integer> FIXED = new ArrayList<>();

        @Property
        void free(@ForAll int n) {
            FREE.add(n);
        }

        @Property(tries = 12)
        void fixed(@ForAll int n) {
            FIXED.add(n);
        }
    }

    static class Late {
        static int calls;

        @Property
        void tires(@ForAll int n) {
            assertThat(++calls).isLessThan(3000);
        }
    }

    @Test
    void configurationParametersApplyWhereTheAnnotationIsSilent() {
        Launched.run(Counting.class, "gainsay.tries", "50", "gainsay.seed", "9").passed(2);
        Launched.run(Counting.class, "gainsay.tries", " 50 ", "gainsay.seed", "9")
                .passed(2);
        assertThat(Counting.FIXED).hasSize(24);
        assertThat(Counting.FREE.subList(0, 50)).isEqualTo(Counting.FREE.subList(50, Counting.FREE.size()));
        Launched.run(Counting.class, "gainsay.budget", "20ms").passed(2);
        assertThat(Launched.run(Late.class, "gainsay.budget", "3600s").thrown("tires"))
                .hasMessageContaining("After 3,0");
        assertThat(Launched.run(Counting.class, "gainsay.budget", "soon").thrown("free"))
                .hasMessageStartingWith("gainsay.budget: 'soon' is not a duration");
        assertThat(Launched.run(Counting.class, "gainsay.tries", "many").thrown("free"))
                .hasMessageStartingWith("gainsay.tries is 'many'");
    }

    static class Pinned {
        @Property
        void rare(@ForAll int n, @ForAll String text) {
            assertEquals(false, n == 192_837_465 && text.equals("x"));
        }

        @Pin("rare")
        static List<?> pinned() {
            return Arrays.asList(192_837_465, "x");
        }

        @Property
        void stale(@ForAll int n) {}

        @Pin("stale")
        static List<?> ofAnOlderSignature() {
            return Arrays.asList("text");
        }
    }

    @Test
    void aPinnedInputIsTriedFirst() {
        Launched run = Launched.run(Pinned.class);
        assertThat(run.thrown("rare"))
                .hasMessageStartingWith("Fails for this pinned input: n = 192837465, text = \"x\"")
                .hasMessageContaining("After 1 try");
        assertThat(run.thrown("stale"))
                .hasMessageStartingWith("The pinned input ofAnOlderSignature has no int for parameter 1 of stale");
    }

    static class Sealed {
        static final class Token {
            final int number;

            Token(int number) {
                this.number = number;
            }
        }

        static Gen<Token> tokens() {
            return Gens.ints().map(Token::new);
        }

        @Property(tries = 1)
        void rare(@ForAll("tokens") Token token) {
            assertTrue(token.number != 192_837_465);
        }

        @Pin("rare")
        static List<?> pinned() {
            return Arrays.asList(Gainsay.choices("i192837465"));
        }
    }

    @Test
    void aValueThatNoJavaDescribesIsPinnedByItsChoices() {
        assertThat(Launched.run(Sealed.class).thrown("rare"))
                .hasMessageStartingWith("Fails for this pinned input: token = an instance of ")
                .hasMessageContaining("(made from 192837465)");
    }

    static class Forgetful {
        @Test
        void states() {
            Check check = Gainsay.forAll(Gens.ints(), n -> assertTrue(n > 0));
            assertThat(check).isNotNull();
        }
    }

    @Test
    void aCheckThatNoTestRanIsNamedAtTheEnd() {
        assertThat(Launched.run(Forgetful.class).printed())
                .containsPattern("warning: the Check from .*Forgetful\\(PropertyTest.java:\\d+\\) was never run");
    }

    static class Mistaken {
        @Property
        void save(@ForAll int id, @ForAll List<java.sql.Connection> connections) {}

        @Property
        void unnamed(@ForAll("absent") int n) {}

        @Property
        void mistyped(@ForAll("texts") int n) {}

        @Property
        void empty(@ForAll @InRange(min = 5, max = 1) int n) {}

        @Property
        void misplaced(@ForAll @Size(max = 1) int n) {}

        @Property(tries = 0)
        void idle(@ForAll int n) {}

        static Gen<String> texts() {
            return Gens.strings();
        }
    }

    @Test
    void aMistakeIsNamedWithItsCure() {
        Launched run = Launched.run(Mistaken.class);
        assertThat(run.thrown("save"))
                .isExactlyInstanceOf(AssertionError.class)
                .hasMessageStartingWith("Cannot build a java.sql.Connection for parameter 2 of save: name a generator");
        assertThat(run.thrown("unnamed"))
                .hasMessageStartingWith("There is no generator absent() for parameter 1 of unnamed");
        assertThat(run.thrown("mistyped")).hasMessageContaining("needs a Gen<Integer>");
        assertThat(run.thrown("empty")).hasMessageContaining("@InRange int. No value lies within its bounds");
        assertThat(run.thrown("misplaced")).hasMessageContaining("for a number, use @InRange");
        assertThat(run.thrown("idle")).hasMessageContaining("at least 1");
    }

    static class Ported {
        @Property
        boolean predicate(@ForAll int n) {
            return n < 0;
        }

        @Property
        void other(@ForAll int n) {}
    }

    @Test
    void aPropertyThatJupiterWouldPassOverIsNamed() {
        assertThat(Launched.run(Ported.class).thrown("other"))
                .hasMessageStartingWith("Jupiter never runs the property predicate: make it void");
    }

    static class Stuck {
        static volatile boolean released;

        @Property(timeout = "400ms")
        void spins(@ForAll int n) {
            if (n == -1) {
                Preparation.end();
            }
            while (n == -1 && !released) {
                Thread.onSpinWait();
            }
        }

        @Test
        void other() {}
    }

    @Test
    void aTryThatNeverEndsIsReportedAndTheRunGoesOn() {
        // The clock starts with the endless try, so that a slow machine cannot time out an earlier one.
        Preparation.begin();
        Launched run = Launched.run(Stuck.class);
        Stuck.released = true;
        assertThat(run.thrown("spins")).hasMessageStartingWith("Did not finish for this input: n = -1");
        assertThat(run.results().get("other").getThrowable()).isEmpty();
    }

    static class Asleep {
        @Property(timeout = "100s")
        void sleeps(@ForAll int n) throws InterruptedException {
            Thread.sleep(n == 1 ? 100_000 : 0);
        }
    }

    /** The limit grows until the machine is fast enough to reach the sleep within it. */
    @Test
    void jupitersTimeOutIsReportedWithTheInput() {
        String report = "Did not finish for this input: n = 1\n";
        String said = "";
        for (int millis = 500; millis <= 64_000 && !said.contains(report); millis *= 2) {
            Throwable thrown = Launched.run(Asleep.class, "junit.jupiter.execution.timeout.default", millis + "ms")
                    .thrown("sleeps");
            assertThat(thrown).isInstanceOf(TimeoutException.class);
            said = Arrays.toString(thrown.getSuppressed());
        }
        assertThat(said).contains(report);
    }

    static class Early {
        List<String> names;

        @BeforeEach
        void setUp() {
            names = List.of("a");
        }

        Gen<String> names() {
            return Gens.among(names);
        }

        @Property
        void greets(@ForAll("names") String name) {}
    }

    @Test
    void aGeneratorThatNeedsTheSetUpIsToldThatItRunsFirst() {
        assertThat(Launched.run(Early.class).thrown("greets"))
                .hasMessageContainingAll("Early.names threw java.lang.NullPointerException", "before any @BeforeEach");
    }
}
