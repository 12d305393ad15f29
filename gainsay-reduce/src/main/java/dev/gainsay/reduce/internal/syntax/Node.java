package dev.gainsay.reduce.internal.syntax;

import java.util.List;
import java.util.function.Supplier;

/**
 * The bytes from {@code from} up to {@code to}. Children are found only when asked for, so those of a node that is
 * deleted whole cost nothing.
 *
 * @param children in groups of siblings, such as an element's attributes and its content; no group is empty
 */
record Node(int from, int to, Supplier<List<List<Node>>> children) {
    static Node leaf(int from, int to) {
        return new Node(from, to, List::of);
    }

    int length() {
        return to - from;
    }
}
