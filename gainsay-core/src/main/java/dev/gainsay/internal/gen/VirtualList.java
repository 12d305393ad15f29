package dev.gainsay.internal.gen;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.SelfDescribing;
import dev.gainsay.internal.expr.ValueExprs;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** An unmodifiable list whose elements are computed from their index, and which prints without computing them all. */
public final class VirtualList<T extends @Nullable Object> extends AbstractList<T>
        implements RandomAccess, SelfDescribing {
    private static final int SHOWN = 3;

    private final int size;
    private final IntFunction<? extends T> element;
    private final @Nullable Expr expression;

    /** The {@code expression} is the Java that makes this list, if there is any. */
    public VirtualList(int size, IntFunction<? extends T> element, @Nullable Expr expression) {
        if (size < 0) {
            throw new IllegalArgumentException("A list cannot have " + size + " elements.");
        }
        this.size = size;
        this.element = element;
        this.expression = expression;
    }

    /** {@code [0, 1, 2, ..., 99] (100 elements)}. */
    public static String outline(long size, LongFunction<?> element) {
        StringJoiner text = new StringJoiner(", ", "[", size > 2 * SHOWN ? "] (" + size + " elements)" : "]");
        for (long i = 0; i < size; i++) {
            if (i == SHOWN && size > 2 * SHOWN) {
                text.add("...");
                i = size - 1;
            }
            text.add(ValueExprs.text(element.apply(i)));
        }
        return text.toString();
    }

    @Override
    public T get(int index) {
        return element.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Expr expression() {
        return expression != null ? expression : new Expr.Opaque(toString(), List.class);
    }

    @Override
    public String toString() {
        return outline(size, index -> get((int) index));
    }
}
