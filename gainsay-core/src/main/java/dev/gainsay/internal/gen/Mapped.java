package dev.gainsay.internal.gen;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Provenance;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Tape;
import java.util.List;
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
        int start = tape.size();
        Expr value = ValueExprs.of(value(tape));
        return Provenance.madeFrom(value, () -> List.of(source.expression(Provenance.again(tape, start))));
    }
}
