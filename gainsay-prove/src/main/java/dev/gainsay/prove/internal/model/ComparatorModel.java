package dev.gainsay.prove.internal.model;

import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** The static and default methods of {@code Comparator}. The receiver of a default one is the first parameter. */
public final class ComparatorModel {
    private ComparatorModel() {}

    @SuppressWarnings("unchecked") // as in the JDK, the callee refuses another class
    public static Comparator<Object> naturalOrder() {
        return (a, b) -> {
            Comparable<Object> first = (Comparable<Object>) a;
            return first.compareTo((Comparable<Object>) b);
        };
    }

    public static Comparator<Object> reverseOrder() {
        return reversed(naturalOrder());
    }

    public static Comparator<Object> reversed(Comparator<Object> order) {
        return (a, b) -> order.compare(b, a);
    }

    @SuppressWarnings("unchecked") // as in the JDK, the callee refuses another class
    public static Comparator<Object> comparing(Function<Object, Object> key) {
        Objects.requireNonNull(key);
        return (a, b) -> ((Comparable<Object>) key.apply(a)).compareTo(key.apply(b));
    }

    public static Comparator<Object> comparing(Function<Object, Object> key, Comparator<Object> order) {
        Objects.requireNonNull(key);
        Objects.requireNonNull(order);
        return (a, b) -> order.compare(key.apply(a), key.apply(b));
    }

    public static Comparator<Object> comparingInt(ToIntFunction<Object> key) {
        Objects.requireNonNull(key);
        return (a, b) -> Integer.compare(key.applyAsInt(a), key.applyAsInt(b));
    }

    public static Comparator<Object> comparingLong(ToLongFunction<Object> key) {
        Objects.requireNonNull(key);
        return (a, b) -> Long.compare(key.applyAsLong(a), key.applyAsLong(b));
    }

    public static Comparator<Object> thenComparing(Comparator<Object> first, Comparator<Object> second) {
        Objects.requireNonNull(second);
        return (a, b) -> {
            int answer = first.compare(a, b);
            return answer != 0 ? answer : second.compare(a, b);
        };
    }
}
