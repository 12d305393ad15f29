package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Tape;
import org.jspecify.annotations.Nullable;

/** One object, for which no choice is read. */
public record Constant<T extends @Nullable Object>(T value) implements Plan<T> {
    @Override
    public T value(Tape tape) {
        return value;
    }

    @Override
    public Expr expression(Tape tape) {
        return ValueExprs.of(value);
    }
}
