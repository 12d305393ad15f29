package dev.gainsay.internal.tape;

import java.util.ArrayList;
import java.util.List;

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

    public boolean isSequence() {
        return label == LIST || label == TEXT;
    }

    /** The choices of each element of this sequence, in a list that may be changed. */
    public List<Choices> elements(Choices choices, List<Span> spans) {
        List<Choices> elements = new ArrayList<>();
        for (Span span : spans) {
            if (span.label == ELEMENT && span.depth == depth + 1 && span.start >= start && span.start < end) {
                elements.add(choices.slice(span));
            }
        }
        return elements;
    }

    public int length() {
        return end - start;
    }
}
