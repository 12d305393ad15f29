package dev.gainsay.internal.gen;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value from a plan that depends on another plan's value. */
public record FlatMapped<S extends @Nullable Object, T extends @Nullable Object>(
        int label, Plan<S> source, Function<? super S, Plan<T>> next) implements Plan<T> {
    @Override
    public T value(Tape tape) {
        tape.open(label);
        T value = next.apply(source.value(tape)).value(tape);
        tape.close();
        return value;
    }

    @Override
    public Expr expression(Tape tape) {
        tape.open(label);
        Expr expression = next.apply(source.value(tape)).expression(tape);
        tape.close();
        return expression;
    }
}
