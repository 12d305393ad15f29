package dev.gainsay.internal.proof;

import java.util.Map;

/**
 * What is known of a generated value, beyond its type. It is never null.
 *
 * @param min the least value of an integer, or length of an array or string
 * @param low the least value of a float, which is then no NaN; or NaN if any float is possible
 * @param parts for an array, what is known of its elements at 0; for a record, of its constructor's arguments
 */
public record Limit(long min, long max, double low, double high, Map<Integer, Limit> parts) {
    public static final Limit NOT_NULL = new Limit(Long.MIN_VALUE, Long.MAX_VALUE, Double.NaN, Double.NaN, Map.of());
}
