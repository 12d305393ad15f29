package dev.gainsay.usage;

import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.uniformInts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Check;
import dev.gainsay.Definition;
import dev.gainsay.Failure;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Result;
import dev.gainsay.Status;
import dev.gainsay.internal.trial.Preparation;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What a failure says, and what stays true of it. */
class ReportTest {
    @Test
    void leadsWithTheInputAndShowsOnlyTheUsersFrames() {
        Check check = Gainsay.forAll(lists(ints()), list -> {
                    if (list.size() > 1) {
                        throw new IllegalStateException("too long");
                    }
                })
                .seed(7);
        assertThatThrownBy(check::check)
                .isExactlyInstanceOf(AssertionError.class)
                .hasMessageStartingWith(
                        "Fails for this input: value = new ArrayList<>(Arrays.asList(0, 0))\n\njava.lang.IllegalStateException: too long\n    at dev.gainsay.usage.ReportTest")
                .hasMessageContaining(".example(() -> Arrays.asList(new ArrayList<>(Arrays.asList(0, 0))))")
                .hasMessageEndingWith(".seed(7L)")
                .cause()
                .isInstanceOf(IllegalStateException.class)
                .satisfies(cause -> assertThat(cause.getStackTrace()).hasSize(1));
    }

    @Test
    void keepsDistinctFailuresApartWithTheSimplestFirst() {
        Result result = Gainsay.forAll(ints(), n -> {
                    assertThat(n).isGreaterThan(-500);
                    assertThat(n).isLessThan(100);
                })
                .seed(1)
                .run();
        assertThat(result.failures()).extracting(Failure::counterexample).containsExactly(List.of(100), List.of(-500));
    }

    @Test
    void tellsCallsOfOneAssertingHelperApart() {
        Result result = Gainsay.forAll(ints(), n -> {
                    check(n > -500);
                    check(n < 100);
                })
                .seed(1)
                .run();
        assertThat(result.failures()).hasSize(2);
    }

    private static void check(boolean holds) {
        if (!holds) {
            throw new AssertionError();
        }
    }

    @Test
    void anExceptionThatLostItsTraceIsStillTheSameFailure() {
        AtomicInteger thrown = new AtomicInteger();
        Result result = Gainsay.forAll(uniformInts(0, 1_000_000), n -> {
                    if (n > 1000) {
                        ArithmeticException e = new ArithmeticException();
                        if (thrown.incrementAndGet() > 3) {
                            e.setStackTrace(new StackTraceElement[0]);
                        }
                        throw e;
                    }
                })
                .seed(1)
                .run();
        assertThat(result.failures())
                .singleElement()
                .satisfies(
                        failure -> assertThat(failure.cause().getStackTrace()).isNotEmpty());
        assertThat(result.counterexample()).containsExactly(1001);
    }

    @Test
    void anInputThatFailsOnlyAfterOthersIsFlaky() {
        List<Integer> leaked = new ArrayList<>();
        Result result = Gainsay.forAll(ints(), n -> {
                    leaked.add(n);
                    assertThat(leaked).hasSizeLessThan(30);
                })
                .seed(1)
                .run();
        assertThat(result.status()).isEqualTo(Status.FLAKY);
        assertThat(result.toString()).contains("state that outlives a try");
    }

    @Test
    void aFailureThatDoesNotRepeatIsFlaky() {
        AtomicInteger calls = new AtomicInteger();
        List<Integer> seen = new ArrayList<>();
        Result result = Gainsay.forAll(ints(), n -> {
                    if (calls.incrementAndGet() == 30) {
                        seen.add(n);
                        throw new IllegalStateException("once");
                    }
                })
                .seed(1)
                .run();
        assertThat(result.status()).isEqualTo(Status.FLAKY);
        assertThat(result.counterexample()).isEqualTo(seen);
        assertThat(result.toString()).contains("Flaky", "IllegalStateException: once");
    }

    @Test
    void anExceptionInAGeneratorFailsTheProperty() {
        Result result = Gainsay.forAll(ints().map(n -> 10 / n), n -> {}).seed(1).run();
        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.toString()).startsWith("A generator threw").contains("ArithmeticException");
    }

    @Test
    void aTryThatNeverEndsIsLeftBehindAndReportedWithItsInput() {
        AtomicBoolean released = new AtomicBoolean();
        // The clock starts with the endless try, so that a slow machine cannot time out an earlier one.
        Preparation.begin();
        Result result = Gainsay.forAll(ints(), n -> {
                    if (n == Integer.MAX_VALUE) {
                        Preparation.end();
                    }
                    while (n == Integer.MAX_VALUE && !released.get()) {
                        Thread.onSpinWait();
                    }
                })
                .timeout(Duration.ofMillis(400))
                .seed(1)
                .run();
        released.set(true);
        assertThat(result.status()).isEqualTo(Status.FAILED);
        assertThat(result.toString())
                .contains("Did not finish", "value = Integer.MAX_VALUE", "at dev.gainsay.usage.ReportTest");
    }

    @Test
    void anExampleIsTriedFirstAndReportedAsItIs() {
        Result result = Gainsay.forAll(ints(), n -> assertThat(n).isNotEqualTo(987_654_321))
                .example(() -> List.of(987_654_321))
                .run();
        assertThat(result.tries()).isEqualTo(1);
        assertThat(result.counterexample()).containsExactly(987_654_321);
    }

    @Test
    void theCounterexampleHoldsOnlyTheTrysOwnDraws() {
        Result result = Gainsay.property(trial -> {
                    int size = trial.draw("size", ints(1, 50));
                    int[] pair = trial.draw(Gens.from(
                            source -> new int[] {source.draw(ints(0, size)), trial.draw(ints(0, 9))}));
                    assertThat(pair[0]).isLessThan(4);
                })
                .seed(1)
                .run();
        assertThat(result.counterexample()).containsExactly(4, new int[] {4, 0});
        assertThat(result.toString()).contains("size = 4\n    draw2 = new int[] {4, 0}");
    }

    @Test
    void twoDefinitionsEachGetTheirOwnCopy() {
        Gen<int[]> arrays = Gens.of(int[].class);
        Definition<int[], int[]> negate = array -> {
            Arrays.setAll(array, i -> -array[i]);
            return array;
        };
        assertThat(Gainsay.agree(arrays, negate, negate).seed(1).run().status()).isEqualTo(Status.PASSED);
        assertThat(Gainsay.agree(arrays, negate, array -> array).seed(1).run().toString())
                .contains(
                        "value = new int[] {1}",
                        "The reference returns new int[] {-1}, but the candidate returns new int[] {1}.");
    }

    @Test
    void twoDefinitionsAgreeOnTheClassOfAnException() {
        assertThat(Gainsay.agree(
                                ints(-5, 5),
                                n -> 10 / n,
                                n -> BigInteger.TEN
                                        .divide(BigInteger.valueOf(n))
                                        .intValue())
                        .run()
                        .status())
                .isEqualTo(Status.PASSED);
        assertThat(Gainsay.agree(ints(-5, 5), n -> 10 / n, n -> n == 0 ? Integer.parseInt("") : 10 / n)
                        .run()
                        .counterexample())
                .containsExactly(0);
    }

    @Test
    void valuesOfAnyTypePrintTheirText() {
        Result result = Gainsay.forAll(ints().map(n -> Pattern.compile("text")), any -> check(false))
                .run();
        assertThat(result.toString()).contains("value = text", "Gainsay.choices(\"i0\")");
    }
}
