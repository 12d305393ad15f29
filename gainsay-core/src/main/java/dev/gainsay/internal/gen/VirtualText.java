package dev.gainsay.internal.gen;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.SelfDescribing;
import dev.gainsay.internal.expr.ValueExprs;
import java.lang.reflect.Method;
import java.util.Objects;

/** A pattern repeated up to a length. Only {@link #toString} spells it out. */
public final class VirtualText implements CharSequence, SelfDescribing {
    private final int length;
    private final String pattern;
    private final Method maker;

    /** The {@code maker} is the static method that makes such a text from its length and pattern. */
    public VirtualText(int length, String pattern, Method maker) {
        if (length < 0 || pattern.isEmpty()) {
            throw new IllegalArgumentException("A text needs a length of 0 or more and a pattern that is not empty.");
        }
        this.length = length;
        this.pattern = pattern;
        this.maker = maker;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public char charAt(int index) {
        return pattern.charAt(Objects.checkIndex(index, length) % pattern.length());
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        int turn = Objects.checkFromToIndex(start, end, length) % pattern.length();
        return new VirtualText(end - start, pattern.substring(turn) + pattern.substring(0, turn), maker);
    }

    @Override
    public Expr expression() {
        return Expr.Call.of(maker, ValueExprs.of(length), ValueExprs.of(pattern));
    }

    @Override
    public String toString() {
        return pattern.repeat(length / pattern.length()) + pattern.substring(0, length % pattern.length());
    }
}
