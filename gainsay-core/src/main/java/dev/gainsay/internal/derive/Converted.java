package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Another plan's value, converted; its expression is converted to match. */
public record Converted<S extends @Nullable Object, T extends @Nullable Object>(
        Plan<S> source, Function<S, T> ofValue, UnaryOperator<Expr> ofExpression) implements Plan<T> {
    @Override
    public T value(Tape tape) {
        return ofValue.apply(source.value(tape));
    }

    @Override
    public Expr expression(Tape tape) {
        return ofExpression.apply(source.expression(tape));
    }
}
