package dev.gainsay.internal.gen;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Tape;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Another plan's value, passed through a user's function. */
public record Mapped<S extends @Nullable Object, T extends @Nullable Object>(
        Plan<S> source, Function<? super S, ? extends T> function) implements Plan<T> {
    @Override
    public T value(Tape tape) {
        return function.apply(source.value(tape));
    }

    @Override
    public Expr expression(Tape tape) {
        return ValueExprs.of(value(tape));
    }
}
