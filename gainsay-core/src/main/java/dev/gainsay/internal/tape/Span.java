package dev.gainsay.internal.tape;

/**
 * The choices from {@code start} up to {@code end} that made one value.
 *
 * @param label equal for spans that can stand in for each other
 * @param depth how many spans enclose this one
 */
public record Span(int label, int start, int end, int depth) {
    /** A sequence: its elements, then a {@code false}. */
    public static final int LIST = 1;

    /** One element of a list or text: a {@code true}, then the element's choices. */
    public static final int ELEMENT = 2;

    /** A sequence whose elements are each one code point. */
    public static final int TEXT = 3;

    /** A label for values of the named sort that is the same in every JVM and none of the above. */
    public static int label(String name) {
        return name.hashCode() | 0x100;
    }

    public int length() {
        return end - start;
    }
}
