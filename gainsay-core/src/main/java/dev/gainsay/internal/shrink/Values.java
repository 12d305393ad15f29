package dev.gainsay.internal.shrink;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import dev.gainsay.internal.tape.Simplicity;
import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Lowers one number or character, or several equal ones in step. */
final class Values {
    /** The reply to a value that its bounds rule out. */
    static final ShrinkGate.Reply OUT_OF_RANGE = new ShrinkGate.Reply(false, false, Integer.MAX_VALUE);

    private Values() {}

    /** The indices of the numbers and characters that are not at their simplest. */
    static int[] reducible(Choices choices) {
        int[] indices = new int[choices.size()];
        int count = 0;
        for (int i = 0; i < choices.size(); i++) {
            if (isReducible(choices, i)) {
                indices[count++] = i;
            }
        }
        return Arrays.copyOf(indices, count);
    }

    static boolean isReducible(Choices choices, int index) {
        return index < choices.size()
                && isValue(choices.kind(index))
                && choices.value(index) != choices.simplest(index);
    }

    static boolean isValue(Kind kind) {
        return kind == Kind.INTEGER || kind == Kind.FLOAT || kind == Kind.CODE_POINT;
    }

    /** Offers one value at all the indices, if it is simpler than the first one's. */
    static ShrinkGate.Reply set(ShrinkGate gate, int[] indices, long value) {
        Choices best = gate.best();
        int first = indices[0];
        if (indices[indices.length - 1] >= best.size()
                || Simplicity.compare(best.kind(first), value, best.value(first)) >= 0
                || !fits(best, first, value)) {
            return OUT_OF_RANGE;
        }
        return indices.length == 1 ? gate.set(first, value) : gate.ask(best.with(indices, any -> value));
    }

    /** Offers a value for each index, if they all fit and make the whole simpler. */
    static boolean offer(ShrinkGate gate, int[] indices, IntToLongFunction values) {
        Choices best = gate.best();
        Choices candidate = best.with(indices, values);
        // A lower bound may be an earlier value, which falls too.
        boolean fit = IntStream.of(indices)
                .allMatch(i -> fits(best, i, candidate.value(i)) || fits(best, indices[0], candidate.value(i)));
        return fit && candidate.isSimplerThan(best) && gate.offer(candidate);
    }

    /** The integers within the bounds of a choice, the simplest first. */
    static PrimitiveIterator.OfLong simplestIntegers(Choices choices, int index) {
        long origin = choices.simplest(index);
        return LongStream.range(0, 2L * choices.size() + 2)
                .map(n -> origin + (n % 2 == 0 ? -n / 2 : n / 2 + 1))
                .filter(value -> fits(choices, index, value))
                .iterator();
    }

    static long plus(Kind kind, long value, int steps) {
        return kind == Kind.FLOAT ? Double.doubleToLongBits(Double.longBitsToDouble(value) + steps) : value + steps;
    }

    static boolean fits(Choices choices, int index, long value) {
        if (choices.kind(index) != Kind.FLOAT) {
            return value >= choices.min(index) && value <= choices.max(index);
        }
        double real = Double.longBitsToDouble(value);
        return real >= Double.longBitsToDouble(choices.min(index))
                && real <= Double.longBitsToDouble(choices.max(index));
    }

    static void lower(ShrinkGate gate, int[] indices) {
        Choices best = gate.best();
        int first = indices[0];
        LongFunction<ShrinkGate.Reply> set = value -> set(gate, indices, value);
        if (set.apply(best.simplest(first)).accepted()) {
            return;
        }
        switch (best.kind(first)) {
            case FLOAT ->
                Floats.lower(
                        Double.longBitsToDouble(best.value(first)), real -> set.apply(Double.doubleToLongBits(real)));
            case CODE_POINT -> lowerCharacter((int) best.value(first), (int) best.min(first), set);
            default -> {
                lowerInteger(best.value(first), best.simplest(first), set);
                long reached = gate.best().value(first);
                long mirrored = reached < 0 ? -reached : 1 - reached;
                if (set.apply(mirrored).accepted()) {
                    lowerInteger(mirrored, best.simplest(first), set);
                }
            }
        }
    }

    private static void lowerInteger(long value, long origin, LongFunction<ShrinkGate.Reply> set) {
        long sign = value < 0 ? -1 : 1;
        if (origin != 0 || !(set.apply(1).accepted() || set.apply(-1).accepted())) {
            MagnitudeSearch.lower((value - origin) * sign, distance -> set.apply(origin + sign * distance));
        }
    }

    /** Tries the first of each class of characters, and searches within the class that works. */
    private static void lowerCharacter(int current, int least, LongFunction<ShrinkGate.Reply> set) {
        for (int first : new int[] {'a', 'b', 'c', 'A', '0', ' ', least, 0x80, 0x100, 0x10000}) {
            if (set.apply(first).accepted()) {
                current = first;
                break;
            }
        }
        int rank = Simplicity.rank(current);
        LongFunction<ShrinkGate.Reply> setRank = lower -> set.apply(Simplicity.codePoint((int) lower));
        if (rank > 0 && setRank.apply(rank - 1).accepted()) {
            MagnitudeSearch.bisect(0, rank - 1, setRank);
        }
    }
}
