package dev.gainsay.benchmarks;

import static dev.gainsay.Gens.combine;
import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.just;
import static dev.gainsay.Gens.lists;
import static dev.gainsay.Gens.oneOf;
import static dev.gainsay.Gens.recursive;
import static dev.gainsay.Gens.shorts;

import dev.gainsay.Gen;
import dev.gainsay.Gens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A false claim and its one simplest counterexample, after the public shrinking challenge (jlink/shrinking-challenge).
 *
 * @param minimum the counterexample's text; a heap's is its keys in order, since several shapes are as small
 */
record Problem<T>(String name, Gen<T> input, Predicate<T> claim, String minimum) {
    sealed interface Term {}

    record Constant(int value) implements Term {
        @Override
        public String toString() {
            return Integer.toString(value);
        }
    }

    record Operation(Term left, char sign, Term right) implements Term {
        @Override
        public String toString() {
            return "(" + left + " " + sign + " " + right + ")";
        }
    }

    record Heap(int key, @Nullable Heap left, @Nullable Heap right) {
        @Override
        public String toString() {
            List<Integer> keys = new ArrayList<>();
            walk(this, keys);
            Collections.sort(keys);
            return "nodes " + keys;
        }
    }

    record Indexed(List<Integer> list, int index) {
        @Override
        public String toString() {
            return list + ", " + index;
        }
    }

    static List<Problem<?>> all() {
        Gen<List<Integer>> positives = combine(ints(1, Integer.MAX_VALUE), ints(1, Integer.MAX_VALUE), List::of);
        Gen<List<Short>> bounded = lists(shorts(), 0, 10).filter(list -> wrappingSum(list) < 256);
        Gen<Term> terms = recursive(
                ints().map(Constant::new),
                self -> oneOf(
                        combine(self, self, (left, right) -> new Operation(left, '+', right)),
                        combine(self, self, (left, right) -> new Operation(left, '/', right))));
        return List.of(
                new Problem<List<Integer>>("reverse", lists(ints()), Problem::isPalindrome, "[0, 1]"),
                new Problem<List<Integer>>(
                        "distinct", lists(ints()), list -> Set.copyOf(list).size() < 3, "[0, 1, -1]"),
                new Problem<List<List<Integer>>>(
                        "union",
                        lists(lists(ints())),
                        all -> all.stream().flatMap(List::stream).distinct().count() < 5,
                        "[[0, 1, -1, 2, -2]]"),
                new Problem<List<List<Integer>>>(
                        "nested",
                        lists(lists(just(0))),
                        all -> all.stream().mapToInt(List::size).sum() <= 10,
                        "[" + Collections.nCopies(11, 0) + "]"),
                new Problem<List<Integer>>(
                        "lengthlist",
                        ints(1, 100).flatMap(n -> lists(ints(0, 1000), n, n)),
                        list -> Collections.max(list) < 900,
                        "[900]"),
                new Problem<List<List<Short>>>(
                        "bound5",
                        Gens.from(source -> Stream.generate(() -> source.draw(bounded))
                                .limit(5)
                                .toList()),
                        all -> wrappingSum(all.stream().flatMap(List::stream).toList()) < 1280,
                        "[[], [], [], [-1], [-32768]]"),
                new Problem<>(
                        "calculator",
                        terms.filter(Problem::hasNoLiteralZeroDivisor),
                        term -> value(term).isPresent(),
                        "(0 / (0 + 0))"),
                new Problem<List<Integer>>(
                        "coupling",
                        Gens.<Integer>lists(ints(0, 10))
                                .filter(list -> list.stream().allMatch(n -> n < list.size())),
                        list -> IntStream.range(0, list.size())
                                .noneMatch(i -> list.get(i) != i && list.get(list.get(i)) == i),
                        "[1, 0]"),
                new Problem<Indexed>(
                        "deletion",
                        Gens.<Integer>lists(ints(), 1, Integer.MAX_VALUE)
                                .flatMap(list -> ints(0, list.size() - 1).map(index -> new Indexed(list, index))),
                        input ->
                                Collections.frequency(input.list(), input.list().get(input.index())) == 1,
                        "[0, 0], 0"),
                new Problem<>("diff0", positives, pair -> pair.get(0) < 10 || distance(pair) != 0, "[10, 10]"),
                new Problem<>(
                        "diffSmall",
                        positives,
                        pair -> pair.get(0) < 10 || distance(pair) < 1 || distance(pair) > 4,
                        "[10, 6]"),
                new Problem<>("diff1", positives, pair -> pair.get(0) < 10 || distance(pair) != 1, "[10, 9]"),
                new Problem<>("binheap", heaps(0, 5), Problem::walksInOrder, "nodes [0, 0, 0, 1]"));
    }

    private static boolean isPalindrome(List<Integer> list) {
        List<Integer> reversed = new ArrayList<>(list);
        Collections.reverse(reversed);
        return reversed.equals(list);
    }

    private static short wrappingSum(List<Short> list) {
        return (short) list.stream().mapToInt(Short::intValue).sum();
    }

    private static int distance(List<Integer> pair) {
        return Math.abs(pair.get(0) - pair.get(1));
    }

    private static boolean hasNoLiteralZeroDivisor(Term term) {
        return !(term instanceof Operation operation)
                || (!(operation.sign() == '/' && operation.right().equals(new Constant(0)))
                        && hasNoLiteralZeroDivisor(operation.left())
                        && hasNoLiteralZeroDivisor(operation.right()));
    }

    /** Empty if it divides by zero. */
    private static Optional<Integer> value(Term term) {
        if (!(term instanceof Operation operation)) {
            return Optional.of(((Constant) term).value());
        }
        return value(operation.left())
                .flatMap(left -> value(operation.right())
                        .filter(right -> operation.sign() == '+' || right != 0)
                        .map(right -> operation.sign() == '+' ? left + right : left / right));
    }

    private static Gen<Heap> heaps(int least, int levels) {
        return Gens.from(source -> {
            int key = source.draw(ints(least, Integer.MAX_VALUE));
            Gen<Optional<Heap>> none = just(Optional.empty());
            Gen<Optional<Heap>> child =
                    levels == 1 ? none : oneOf(none, heaps(key, levels - 1).map(Optional::of));
            return new Heap(
                    key, source.draw(child).orElse(null), source.draw(child).orElse(null));
        });
    }

    private static boolean walksInOrder(Heap heap) {
        List<Integer> keys = new ArrayList<>(List.of(heap.key()));
        walk(merge(heap.left(), heap.right()), keys);
        return keys.equals(keys.stream().sorted().toList());
    }

    private static void walk(@Nullable Heap heap, List<Integer> keys) {
        if (heap != null) {
            keys.add(heap.key());
            walk(heap.right(), keys);
            walk(heap.left(), keys);
        }
    }

    private static @Nullable Heap merge(@Nullable Heap a, @Nullable Heap b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        return a.key() <= b.key()
                ? new Heap(a.key(), merge(a.right(), b), a.left())
                : new Heap(b.key(), merge(b.right(), a), b.left());
    }
}
