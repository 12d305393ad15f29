package dev.gainsay.prove.internal.run;

/**
 * What a test's annotations say of a parameter. It is never null, and lies between two bounds: those of its value if it
 * is an integer, and of its length if it is an array or a string.
 */
public record Limit(long min, long max) {
    public static final Limit NOT_NULL = new Limit(Long.MIN_VALUE, Long.MAX_VALUE);
}
