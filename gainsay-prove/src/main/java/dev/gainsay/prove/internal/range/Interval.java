package dev.gainsay.prove.internal.range;

import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.function.BinaryOperator;

/** The numbers from {@code low} to {@code high}. A condition is 0 or 1, and a null reference is 0. */
public record Interval(long low, long high) {
    static final Interval FALSE = of(0);
    static final Interval TRUE = of(1);

    public static Interval of(long value) {
        return new Interval(value, value);
    }

    public static Interval all(Sort sort) {
        return new Interval(sort.min(), sort.max());
    }

    public boolean isEmpty() {
        return low > high;
    }

    public boolean isSingle() {
        return low == high;
    }

    public boolean contains(long value) {
        return low <= value && value <= high;
    }

    public Interval meet(Interval other) {
        return new Interval(Math.max(low, other.low), Math.min(high, other.high));
    }

    public Interval join(Interval other) {
        return isEmpty()
                ? other
                : other.isEmpty() ? this : new Interval(Math.min(low, other.low), Math.max(high, other.high));
    }

    /** Covers {@code next} as well, moving each end that must move to the nearest threshold, so that iteration ends. */
    public Interval widen(Interval next, NavigableSet<Long> thresholds) {
        return next.isEmpty()
                ? this
                : new Interval(
                        next.low < low ? Objects.requireNonNull(thresholds.floor(next.low)) : low,
                        next.high > high ? Objects.requireNonNull(thresholds.ceiling(next.high)) : high);
    }

    /** Every result of an integer operation. */
    Interval apply(Op op, Sort sort, Interval other) {
        if (isSingle() && other.isSingle()) {
            return of(op.on(sort, sort, low, other.low));
        }
        int distance = (int) other.low & (sort.width() - 1);
        return switch (op) {
            case ADD -> corners(sort, other, BigInteger::add);
            case SUB -> corners(sort, other, BigInteger::subtract);
            case MUL -> corners(sort, other, BigInteger::multiply);
            case DIV -> other.contains(0) ? all(sort) : corners(sort, other, BigInteger::divide);
            case REM -> {
                long most = other.low == Long.MIN_VALUE
                        ? Long.MAX_VALUE
                        : Math.max(0, Math.max(Math.abs(other.low), Math.abs(other.high)) - 1);
                yield new Interval(Math.max(-most, Math.min(low, 0)), Math.min(most, Math.max(high, 0)));
            }
            case BIT_AND ->
                low < 0 && other.low < 0
                        ? all(sort)
                        : new Interval(
                                0, Math.min(low < 0 ? sort.max() : high, other.low < 0 ? sort.max() : other.high));
            case BIT_OR, XOR ->
                low < 0 || other.low < 0
                        ? all(sort)
                        : new Interval(0, (Long.highestOneBit(high | other.high | 1) << 1) - 1);
            case SHR -> other.isSingle() ? new Interval(low >> distance, high >> distance) : join(of(0));
            case USHR ->
                low >= 0
                        ? apply(Op.SHR, sort, other)
                        : other.isSingle() && distance > 0 ? new Interval(0, sort.max() >> (distance - 1)) : all(sort);
            default -> all(sort);
        };
    }

    private Interval corners(Sort sort, Interval other, BinaryOperator<BigInteger> operation) {
        List<BigInteger> corners = new ArrayList<>();
        for (long a : new long[] {low, high}) {
            for (long b : new long[] {other.low, other.high}) {
                corners.add(operation.apply(BigInteger.valueOf(a), BigInteger.valueOf(b)));
            }
        }
        return wrap(sort, Collections.min(corners), Collections.max(corners));
    }

    /** The interval's image in a narrower type. */
    Interval narrow(Sort sort) {
        return wrap(sort, BigInteger.valueOf(low), BigInteger.valueOf(high));
    }

    /** Ends that overflow the same number of times keep their order; any others take in the whole type. */
    private static Interval wrap(Sort sort, BigInteger low, BigInteger high) {
        Interval wrapped = new Interval(sort.wrap(low.longValue()), sort.wrap(high.longValue()));
        return high.subtract(low).bitLength() <= sort.width() && !wrapped.isEmpty() ? wrapped : all(sort);
    }
}
