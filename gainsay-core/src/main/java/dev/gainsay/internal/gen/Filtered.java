package dev.gainsay.internal.gen;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Another plan's values that meet a condition. A random value that does not is drawn again and leaves no trace, so a
 * tape holds only what was accepted.
 *
 * @param name what a discard is put down to
 */
public record Filtered<T extends @Nullable Object>(Plan<T> source, Predicate<? super T> condition, String name)
        implements Plan<T> {
    private static final int DRAWS = 50;

    @Override
    public T value(Tape tape) {
        int start = tape.size();
        for (int draws = 1; ; draws++) {
            T value = source.value(tape);
            if (condition.test(value)) {
                return value;
            } else if (draws == DRAWS || tape.chance() == null) {
                throw new Discard(name);
            }
            tape.rewind(start, tape.depth());
        }
    }

    @Override
    public Expr expression(Tape tape) {
        return source.expression(tape);
    }
}
