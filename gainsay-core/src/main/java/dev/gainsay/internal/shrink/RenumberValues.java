package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/**
 * Gives all values of a kind the simplest ones that are equal, or in order, just where they were.
 *
 * <p>No number of the rising {@code [-3, -2, 0, 70]} can get nearer to 0 without passing another. All at once they
 * become {@code [0, 1, 2, 3]}.
 */
final class RenumberValues implements Pass {
    @Override
    public void run(ShrinkGate gate) {
        for (Kind kind : List.of(Kind.INTEGER, Kind.FLOAT, Kind.CODE_POINT)) {
            Choices best = gate.best();
            int[] indices = IntStream.range(0, best.size())
                    .filter(i -> best.kind(i) == kind && best.min(i) != best.max(i))
                    .toArray();
            long[] sorted = IntStream.of(indices)
                    .mapToLong(best::ordered)
                    .sorted()
                    .distinct()
                    .toArray();
            if (sorted.length > 2 && !(kind == Kind.INTEGER && keepEquality(gate, indices))) {
                int first = Arrays.binarySearch(sorted, best.ordered(indices[0]));
                if (!keepOrder(gate, indices, sorted, first)) {
                    keepOrder(gate, indices, sorted, 0);
                }
            }
        }
    }

    private static boolean keepEquality(ShrinkGate gate, int[] indices) {
        Choices best = gate.best();
        PrimitiveIterator.OfLong simplest = Values.simplestIntegers(best, indices[0]);
        Map<Long, Long> renamed = new HashMap<>();
        return Values.offer(
                gate,
                indices,
                i -> renamed.computeIfAbsent(best.value(i), old -> simplest.hasNext() ? simplest.nextLong() : old));
    }

    /** The value at {@code origin} among the sorted ones becomes the simplest. */
    private static boolean keepOrder(ShrinkGate gate, int[] indices, long[] sorted, int origin) {
        Choices best = gate.best();
        long simplest = best.simplest(indices[0]);
        return Values.offer(
                gate,
                indices,
                i -> Values.plus(best.kind(i), simplest, Arrays.binarySearch(sorted, best.ordered(i)) - origin));
    }
}
