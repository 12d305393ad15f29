package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import org.jspecify.annotations.Nullable;

/** A plan that may make only some of its type's values, so that a search cannot exhaust them. */
record Partial<T extends @Nullable Object>(Plan<T> source) implements Plan<T> {
    @Override
    public T value(Tape tape) {
        tape.notePartial();
        return source.value(tape);
    }

    @Override
    public Expr expression(Tape tape) {
        return source.expression(tape);
    }
}
