package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import java.util.function.Function;

/** A primitive or a string, whose expression is its literal. */
public record Scalar<T>(Class<?> type, Function<Tape, T> reader) implements Plan<T> {
    @Override
    public T value(Tape tape) {
        return reader.apply(tape);
    }

    @Override
    public Expr expression(Tape tape) {
        return new Expr.Literal(value(tape), type);
    }
}
