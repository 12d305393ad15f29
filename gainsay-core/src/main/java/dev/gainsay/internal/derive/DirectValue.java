package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value that is read from the tape directly, and whose expression is worked back from it. */
public record DirectValue<T extends @Nullable Object>(Function<Tape, T> reader) implements Plan<T> {
    /** As one span, so that it can be simplified, copied or redrawn as a whole. */
    public static <T> DirectValue<T> spanned(Class<T> type, Function<Tape, T> reader) {
        return spanned(Span.label(type.getName()), reader);
    }

    public static <T extends @Nullable Object> DirectValue<T> spanned(int label, Function<Tape, T> reader) {
        return new DirectValue<>(tape -> {
            tape.open(label);
            T value = reader.apply(tape);
            tape.close();
            return value;
        });
    }

    @Override
    public T value(Tape tape) {
        return reader.apply(tape);
    }

    @Override
    public Expr expression(Tape tape) {
        return ValueExprs.of(value(tape));
    }
}
