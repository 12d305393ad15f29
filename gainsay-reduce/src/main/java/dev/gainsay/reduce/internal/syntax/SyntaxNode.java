package dev.gainsay.reduce.internal.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * The bytes from {@code from} up to {@code to}. Children are found only when asked for, so those of a node that is
 * deleted whole cost nothing.
 *
 * @param type the grammar's name for it, or empty
 * @param children in groups of siblings, such as an element's attributes and its content; no group is empty
 */
record SyntaxNode(String type, int from, int to, Supplier<List<List<SyntaxNode>>> children) {
    SyntaxNode(int from, int to, Supplier<List<List<SyntaxNode>>> children) {
        this("", from, to, children);
    }

    static SyntaxNode leaf(int from, int to) {
        return new SyntaxNode(from, to, List::of);
    }

    List<SyntaxNode> allChildren() {
        return children.get().stream().flatMap(List::stream).toList();
    }

    /** This and all inside it, each before its children and its earlier siblings, whose offsets it cannot move. */
    List<SyntaxNode> fromTheEnd() {
        List<SyntaxNode> all = new ArrayList<>();
        for (Deque<SyntaxNode> open = new ArrayDeque<>(List.of(this)); !open.isEmpty(); ) {
            all.add(open.peek());
            open.pop().allChildren().forEach(open::push);
        }
        return all;
    }

    int length() {
        return to - from;
    }
}
