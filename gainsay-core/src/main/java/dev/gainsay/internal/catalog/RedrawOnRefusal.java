package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import org.jspecify.annotations.Nullable;

/** Draws again when a constructor refuses its arguments, so that one refusal does not cost a whole list of values. */
record RedrawOnRefusal<T extends @Nullable Object>(Plan<T> source) implements Plan<T> {
    private static final int DRAWS = 100;

    @Override
    public T value(Tape tape) {
        int start = tape.size();
        int depth = tape.depth();
        for (int draws = 1; ; draws++) {
            try {
                return source.value(tape);
            } catch (Discard discard) {
                if (!discard.isRefusal() || tape.chance() == null) {
                    throw discard;
                } else if (draws == DRAWS) {
                    // No longer a refusal, or each enclosing value would repeat all these draws.
                    throw new Discard(discard.reason());
                }
                tape.rewind(start, depth);
            }
        }
    }

    @Override
    public Expr expression(Tape tape) {
        return source.expression(tape);
    }
}
