package dev.gainsay.usage;

import static dev.gainsay.Gens.booleans;
import static dev.gainsay.Gens.combine;
import static dev.gainsay.Gens.doubles;
import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.just;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.matching;
import static dev.gainsay.Gens.oneOf;
import static dev.gainsay.Gens.permutations;
import static dev.gainsay.Gens.strings;
import static dev.gainsay.Gens.uniformInts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Check;
import dev.gainsay.Evidence;
import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Result;
import dev.gainsay.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class SearchTest {
    enum Tier {
        FREE,
        TEAM,
        SITE
    }

    record Row(boolean member, Tier plan, Optional<Tier> former) {}

    private static <T> List<T> tried(Gen<T> gen, int tries) {
        List<T> seen = new ArrayList<>();
        Result result = Gainsay.forAll(gen, seen::add).tries(tries).seed(1).run();
        assertThat(result.tries()).isEqualTo(seen.size());
        return seen;
    }

    @Test
    void makesAThousandTriesUnlessToldOtherwise() {
        Check check = Gainsay.forAll(lists(ints()), any -> {});
        assertThat(check.tries(7).run().tries()).isEqualTo(7);
        assertThat(check.tries(4321).run().tries()).isEqualTo(4321);
        assertThat(check.run()).extracting(Result::tries, Result::evidence).containsExactly(1000L, Evidence.SAMPLED);
        assertThat(tried(combine(ints(0, 49), ints(0, 49), List::of), 1000)).hasSize(1000);
    }

    @Test
    void aSmallDomainIsTriedInFullAndOnce() {
        assertThat(tried(Gens.of(Row.class), 1000)).hasSize(24).doesNotHaveDuplicates();
        assertThat(tried(lists(booleans(), 0, 4), 1000)).hasSize(31).doesNotHaveDuplicates();
        assertThat(tried(oneOf(ints(1, 900), just(-1), just(-2)), 1000))
                .hasSize(902)
                .doesNotHaveDuplicates();
        assertThat(tried(uniformInts(-3, 3), 7)).containsExactlyInAnyOrder(-3, -2, -1, 0, 1, 2, 3);
        assertThat(tried(permutations(List.of(1, 2, 3, 4)), 1000)).hasSize(24).doesNotHaveDuplicates();
        assertThat(tried(ints(0, 999).filter(n -> n % 500 == 7), 1000)).containsExactly(7, 507);
        assertThat(Gainsay.forAll(Gens.of(Row.class), any -> {}).run().evidence())
                .isEqualTo(Evidence.EXHAUSTED);
    }

    @Test
    void exhaustionIsClaimedOnlyOfEveryValue() {
        for (Gen<?> gen : List.of(
                ints(0, 1000), doubles(0, 1), lists(just(0)), Gens.of(Locale.class), matching("[^a]"), strings())) {
            assertThat(Gainsay.forAll(gen, any -> {}).seed(1).run().evidence()).isEqualTo(Evidence.SAMPLED);
        }
        Result result = Gainsay.property(trial -> {
                    Gen<Integer> digit = ints(0, trial.draw(ints(0, 9)));
                    Gen<List<Integer>> gen =
                            lists(oneOf(digit, just(-1)), trial.draw(ints(0, 2)), trial.draw(ints(2, 4)));
                    Set<List<Integer>> seen = new HashSet<>();
                    Result inner =
                            Gainsay.forAll(gen, seen::add).tries(200).seed(1).run();
                    trial.classify(inner.evidence() == Evidence.EXHAUSTED, "exhausted");
                    assertThat(inner.evidence() == Evidence.SAMPLED || seen.containsAll(gen.samples(200, 2)))
                            .isTrue();
                })
                .tries(100)
                .seed(1)
                .run();
        assertThat(result.status()).isEqualTo(Status.PASSED);
        assertThat(result.labels()).containsKey("exhausted");
    }

    @Test
    void edgesComeFirst() {
        assertThat(tried(ints(-1000, 5000), 1000).subList(0, 10)).contains(0, 1, -1, -1000, -999, 4999, 5000);
        assertThat(tried(lists(ints(10, 99), 0, 70), 1000).subList(0, 40))
                .contains(List.of(), List.of(10), List.of(99), List.of(99, 99, 99), Collections.nCopies(70, 99));
    }

    @Test
    void everyPairOfValuesIsCoveredInFewTries() {
        List<List<Tier>> rows = tried(
                        Gens.from(source -> Stream.generate(() -> source.draw(Gens.of(Tier.class)))
                                .limit(20)
                                .toList()),
                        200)
                .subList(0, 40);
        Set<List<?>> pairs = new HashSet<>();
        rows.forEach(row -> IntStream.range(0, 400)
                .filter(n -> n / 20 < n % 20)
                .forEach(n -> pairs.add(List.of(n, row.get(n / 20), row.get(n % 20)))));
        assertThat(pairs).hasSize(190 * 9);
    }

    @Test
    void drawsLeanToEachOthersSums() {
        for (int seed = 0; seed < 20; seed++) {
            assertThat(Gainsay.forAll(
                                    lists(ints(1000, 1 << 30), 3, 3),
                                    n -> assertThat(n.get(0) + n.get(1)).isNotEqualTo(n.get(2)))
                            .seed(seed)
                            .run()
                            .status())
                    .isEqualTo(Status.FAILED);
        }
    }

    @Test
    void wholeValuesAreRepeated() {
        Gen<String> words = strings(Gens.chars('a', 'z'), 10, 20);
        assertThat(tried(combine(words, words, List::of), 1000))
                .filteredOn(pair -> pair.get(0).equals(pair.get(1))
                        && pair.get(0).chars().distinct().count() > 6)
                .hasSizeGreaterThan(10);
    }

    @Test
    void aTargetIsClimbedTo() {
        for (int seed = 0; seed < 10; seed++) {
            Result needle = Gainsay.property(trial -> {
                        int n = trial.draw(ints());
                        // Were it a constant, it would be found without a climb.
                        int peak = Integer.parseInt("75BCD15", 16);
                        trial.target(-Math.abs(n - (double) peak));
                        assertThat(n).isNotEqualTo(peak);
                    })
                    .seed(seed)
                    .run();
            assertThat(needle.counterexample()).containsExactly(123_456_789);
            Result heap = Gainsay.property(trial -> {
                        long sevens = trial.draw(lists(ints(0, 100))).stream()
                                .filter(n -> n == 77)
                                .count();
                        trial.target((double) sevens);
                        assertThat(sevens).isLessThan(25);
                    })
                    .seed(seed)
                    .run();
            assertThat(heap.counterexample()).containsExactly(Collections.nCopies(25, 77));
        }
    }

    @Test
    void tooManyDiscardsGiveUpAndNameTheirCause() {
        Result filtered = Gainsay.forAll(ints().filter(n -> n == 918_273_645), any -> {})
                .tries(10)
                .seed(1)
                .run();
        assertThat(filtered.status()).isEqualTo(Status.GAVE_UP);
        assertThat(filtered.toString()).containsPattern("the filter at SearchTest.java:\\d+");
        Result assumed = Gainsay.property(trial -> trial.assume(trial.draw(ints(0, 3)) > 3))
                .run();
        assertThat(assumed.status()).isEqualTo(Status.GAVE_UP);
        assertThat(assumed.toString()).containsPattern("the assumption at SearchTest.java:\\d+");
    }

    @Test
    void discardsAreCountedAndMadeUpFor() {
        Result result = Gainsay.property(trial -> Assumptions.assumeTrue(trial.draw(ints()) % 2 == 0))
                .seed(1)
                .run();
        assertThat(result.tries()).isEqualTo(1000);
        assertThat(result.discards()).isGreaterThan(500);
        assertThat(result.toString()).contains("Discarded", "the assumption at SearchTest.java");
    }

    @Test
    void aBudgetEndsTheSearchAndAloneProlongsIt() {
        Check quick = Gainsay.forAll(ints(), any -> {});
        assertThat(quick.budget(Duration.ofMillis(20)).run().status()).isEqualTo(Status.PASSED);
        AtomicInteger calls = new AtomicInteger();
        Check late = Gainsay.forAll(
                ints(), any -> assertThat(calls.incrementAndGet()).isLessThan(3000));
        assertThat(late.budget(Duration.ofHours(1)).run().tries()).isGreaterThanOrEqualTo(3000);
        assertThat(quick.budget(Duration.ofHours(1)).tries(5).run().tries()).isEqualTo(5);
        assertThat(quick.budget(Duration.ofMillis(20))
                        .tries(Integer.MAX_VALUE)
                        .run()
                        .tries())
                .isLessThan(Integer.MAX_VALUE);
    }

    @Test
    void triesRunOnTheCallersThread() {
        Thread caller = Thread.currentThread();
        assertThat(Gainsay.forAll(
                                booleans(),
                                any -> assertThat(Thread.currentThread()).isSameAs(caller))
                        .run()
                        .status())
                .isEqualTo(Status.PASSED);
    }

    @Test
    void badSettingsAreRefused() {
        Check check = Gainsay.forAll(ints(), any -> {});
        assertThatThrownBy(() -> check.tries(0)).hasMessageContaining("at least 1");
        assertThatThrownBy(() -> check.budget(Duration.ZERO)).hasMessageContaining("positive");
        assertThatThrownBy(() -> ints(2, 1)).hasMessage("No value lies from 2 to 1: give min <= max.");
        assertThatThrownBy(() -> doubles(0, Double.NaN)).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> lists(ints(), -1, 1)).hasMessageContaining("0 <= min <= max");
    }
}
