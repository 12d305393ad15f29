package dev.gainsay.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gainsay.Body;
import dev.gainsay.Cost;
import dev.gainsay.Curve;
import dev.gainsay.Gens;
import dev.gainsay.Growth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"ReturnValueIgnored", "CheckReturnValue"}) // Only the work matters.
@Tag("slow")
class CostTest {
    static final class Sorts {
        /** Equal keys go to neither side, so that only the pivot's place is at fault. */
        static List<Integer> byFirst(List<Integer> list) {
            return quick(list, 0, true);
        }

        /** The middle of a sorted list is a good pivot, but all that equals it goes to one side. */
        static List<Integer> byMiddle(List<Integer> list) {
            return quick(list, 0.5, false);
        }

        private static List<Integer> quick(List<Integer> list, double pivotAt, boolean gathersEqual) {
            if (list.size() < 2) {
                return list;
            }
            int pivot = (int) (pivotAt * list.size());
            List<Integer> less = new ArrayList<>();
            List<Integer> equal = new ArrayList<>();
            List<Integer> more = new ArrayList<>();
            for (int i = 0; i < list.size(); i++) {
                int order = list.get(i).compareTo(list.get(pivot));
                (i == pivot || (order == 0 && gathersEqual) ? equal : order < 0 ? less : more).add(list.get(i));
            }
            List<Integer> sorted = quick(less, pivotAt, gathersEqual);
            sorted.addAll(equal);
            sorted.addAll(quick(more, pivotAt, gathersEqual));
            return sorted;
        }

        static List<Integer> mergeSort(List<Integer> list) {
            if (list.size() < 2) {
                return list;
            }
            List<Integer> left = mergeSort(list.subList(0, list.size() / 2));
            List<Integer> right = mergeSort(list.subList(list.size() / 2, list.size()));
            List<Integer> merged = new ArrayList<>();
            for (int i = 0, j = 0; merged.size() < list.size(); ) {
                boolean takesLeft = j == right.size() || (i < left.size() && left.get(i) <= right.get(j));
                merged.add(takesLeft ? left.get(i++) : right.get(j++));
            }
            return merged;
        }
    }

    private static Cost<List<Integer>> ofLists(Body<List<Integer>> body) {
        return Cost.of(n -> Gens.lists(Gens.ints(), n, n), body).upTo(256).seed(1);
    }

    private static Cost<Integer> ofSize(Body<Integer> body) {
        return Cost.of(Gens::just, body).seed(1);
    }

    @Test
    void findsThatOrderedInputDefeatsAFirstPivot() {
        Curve<List<Integer>> curve = ofLists(Sorts::byFirst).run();
        assertThat(curve.growth()).isEqualTo(Growth.N_SQUARED);
        assertThat(curve.input(256)).doesNotHaveDuplicates().hasSize(256);
    }

    @Test
    void findsThatEqualKeysDefeatAQuicksort() {
        assertThatThrownBy(() -> ofLists(Sorts::byMiddle).checkAtMost(Growth.N_LOG_N))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "The steps grow as n^2, but at most n log n was claimed.",
                        "(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0",
                        ".seed(1L)");
    }

    @Test
    void passesAMergeSort() {
        Cost.of(n -> Gens.lists(Gens.ints(), n, n), Sorts::mergeSort).seed(1).checkAtMost(Growth.N_LOG_N);
        assertThat(ofLists(Sorts::mergeSort).run().growth()).isEqualTo(Growth.N_LOG_N);
    }

    @Test
    void countsTheJdksSteps() {
        assertThat(ofLists(Collections::sort).upTo(512).run().growth()).isEqualTo(Growth.N_LOG_N);
        assertThat(ofLists(list -> list.forEach(list::indexOf)).run().growth()).isEqualTo(Growth.N_SQUARED);
        assertThat(ofLists(list -> Collections.binarySearch(list, -1)).run().growth())
                .isEqualTo(Growth.LOG_N);
        assertThat(ofLists(List::size).run().growth()).isEqualTo(Growth.CONSTANT);
        assertThat(ofLists(HashSet::new).run().growth()).isBetween(Growth.N, Growth.N_LOG_N);
    }

    private static String concatenate(int count) {
        String text = "";
        for (int i = 0; i < count; i++) {
            text += "ab";
        }
        return text;
    }

    @Test
    void aBulkCopyCountsItsLength() {
        Curve<Integer> curve =
                ofSize(n -> System.arraycopy(new long[n], 0, new long[n], 0, n)).run();
        assertThat(curve.steps(1024) - curve.steps(512)).isEqualTo(512);
        assertThat(curve.bytes(1024) - curve.bytes(512)).isEqualTo(2 * 8 * 512);
        assertThat(ofSize(CostTest::concatenate).run().growth()).isEqualTo(Growth.N_SQUARED);
    }

    @Test
    void boundsBytes() {
        ofLists(list -> list.forEach(list::indexOf)).inBytes().checkAtMost(Growth.CONSTANT);
        assertThatThrownBy(() -> ofSize(CostTest::concatenate).inBytes().checkAtMost(Growth.N))
                .hasMessageStartingWith("The bytes grow as n^2, but at most n was claimed.");
    }

    @Test
    void countsTheSameOnceTheCodeIsCompiled() {
        Cost<Integer> cost = ofSize(n -> {
            List<String> texts = new ArrayList<>();
            for (int i = 0; i < n; i++) {
                texts.add(String.valueOf(i * 7919 % 1000).concat("x").replace("1", "\u20ac"));
            }
            Collections.sort(texts);
            texts.add(String.join(",", new HashSet<>(texts))
                    .substring(String.join(",", texts).indexOf("z") + 1));
        });
        String first = cost.run().toString();
        for (int i = 0; i < 6; i++) {
            assertThat(cost.run()).hasToString(first);
        }
    }

    private static long fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    @Test
    void breaksOffWhatExplodes() {
        Curve<Integer> curve = ofSize(CostTest::fibonacci).run();
        assertThat(curve.growth()).isEqualTo(Growth.UNBOUNDED);
        assertThat(curve.sizes()).endsWith(64);
        assertThat(curve.toString()).contains("> 50,000,001");
    }

    @Test
    void climbsToAnInputThatNoPatternGives() {
        Curve<String> curve = Cost.of(n -> Gens.strings(Gens.chars('a', 'f'), n, n), text -> {
                    for (int i = 0; i < text.length(); i++) {
                        if (text.charAt(i) == 'd') {
                            for (int j = 0; j < text.length() && text.charAt(j) == 'd'; j++) {}
                        }
                    }
                })
                .upTo(256)
                .seed(1)
                .run();
        assertThat(curve.growth()).as("%s", curve).isEqualTo(Growth.N_SQUARED);
    }

    @Test
    void reportsWhatTheCodeThrows() {
        assertThatThrownBy(() -> ofLists(list -> list.forEach(value -> list.set(0, 1 / (value - 2))))
                        .run())
                .hasMessageContaining("Fails for this input")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void saysWhyItCannotFit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ofLists(List::size).upTo(8));
        assertThatThrownBy(() -> Cost.of(n -> Gens.just(n).filter(size -> size < 8), size -> {})
                        .run())
                .hasMessageContaining("Every input of size 8 was discarded");
        assertThatThrownBy(() -> ofSize(n -> fibonacci(100)).run()).hasMessageContaining("needs four sizes");
    }
}
