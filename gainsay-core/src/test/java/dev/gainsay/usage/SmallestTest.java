package dev.gainsay.usage;

import static dev.gainsay.Gens.combine;
import static dev.gainsay.Gens.doubles;
import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.maps;
import static dev.gainsay.Gens.sets;
import static dev.gainsay.Gens.strings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Gainsay;
import dev.gainsay.Gen;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Where whole searches end, and what that costs. */
class SmallestTest {
    private int evaluations;

    @SuppressWarnings("unchecked") // It is the generator's value.
    private <T> T smallest(Gen<T> gen, int seed, Predicate<T> fails) {
        return (T) Gainsay.forAll(gen, value -> {
                    evaluations++;
                    if (fails.test(value)) {
                        throw new AssertionError();
                    }
                })
                .seed(seed)
                .run()
                .counterexample()
                .get(0);
    }

    private <T> void endsAt(T expected, Gen<T> gen, Predicate<T> fails) {
        for (int seed = 1; seed <= 20; seed++) {
            assertThat(smallest(gen, seed, fails)).as("seed " + seed).isEqualTo(expected);
        }
    }

    private static <T> boolean hasRun(List<T> list, int length, BiPredicate<T, T> follows) {
        return IntStream.rangeClosed(0, list.size() - length)
                .anyMatch(start -> IntStream.range(start + 1, start + length)
                        .allMatch(i -> follows.test(list.get(i - 1), list.get(i))));
    }

    @Test
    void aRunStartsAtZero() {
        endsAt(List.of(0, 1, 2, 3, 4), lists(ints()), list -> hasRun(list, 5, (a, b) -> a < b));
        endsAt(List.of(0, -1, -2, -3, -4), lists(ints()), list -> hasRun(list, 5, (a, b) -> a > b));
        endsAt(List.of(3, 2, 1, 0), lists(ints(0, 50)), list -> hasRun(list, 4, (a, b) -> a > b));
        endsAt(List.of(0, 5, 10, 15), lists(ints()), list -> hasRun(list, 4, (a, b) -> a + 5L <= b));
        endsAt(List.of(0.0, 1.0, 2.0, 3.0), lists(doubles()), list -> hasRun(list, 4, (a, b) -> a < b));
        endsAt("abcde", strings(), text -> hasRun(text.chars().boxed().toList(), 5, (a, b) -> a < b));
    }

    @Test
    void aLengthIsMadeOfPlainLetters() {
        endsAt("aaa", strings(), key -> key.length() >= 3);
        endsAt(
                Map.of("aaaa", 0),
                maps(strings(), ints()),
                map -> map.keySet().stream().anyMatch(key -> key.length() >= 4));
    }

    @Test
    void aCharacterOfTwoCharsStaysWhereItMatters() {
        endsAt("\uD800\uDC00", strings(), text -> text.codePointCount(0, text.length()) < text.length());
    }

    @Test
    @Tag("slow")
    void aLargeSetTakesFewStepsForEachElement() {
        Set<Integer> set = smallest(sets(ints()), 1, numbers -> numbers.size() >= 2000);
        assertThat(set).hasSize(2000).allMatch(n -> Math.abs(n) <= 1000);
        assertThat(evaluations).isLessThan(4 * 2000);
    }

    @Test
    void aLargeMapGetsShortKeysAndPlainValues() {
        Map<String, Integer> map = smallest(maps(strings(), ints()), 1, entries -> entries.size() > 60);
        assertThat(map).hasSize(61).allSatisfy((key, value) -> {
            assertThat(key).hasSizeLessThan(3);
            assertThat(value).isZero();
        });
    }

    @Test
    void whatLiesBesideALargeInputIsShrunkToo() {
        Map.Entry<Set<Integer>, Integer> pair = smallest(
                combine(sets(ints(), 400, 400), ints(), Map::entry), 1, entry -> entry.getValue() * 3L > 123_456);
        assertThat(pair.getValue()).isEqualTo(41_153);
    }

    @Test
    void aLongListIsAllZeros() {
        assertThat(smallest(lists(ints()), 1, list -> list.size() > 1000)).isEqualTo(Collections.nCopies(1001, 0));
    }
}
