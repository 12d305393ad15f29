package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.reduce.internal.text.Boundaries;
import java.util.AbstractList;
import java.util.RandomAccess;
import java.util.function.IntUnaryOperator;

/** Siblings that are made only when looked at, since an array in a large file can have tens of millions. */
final class Siblings extends AbstractList<SyntaxNode> implements RandomAccess {
    interface Maker {
        SyntaxNode node(int from, int to);
    }

    private final Boundaries boundaries;
    private final Maker maker;

    Siblings(int from, int to, IntUnaryOperator end, Maker maker) {
        this.boundaries = new Boundaries(from, Math.max(from, to), end);
        this.maker = maker;
    }

    @Override
    public SyntaxNode get(int index) {
        return maker.node(boundaries.start(index), boundaries.start(index + 1));
    }

    @Override
    public int size() {
        return boundaries.size();
    }
}
