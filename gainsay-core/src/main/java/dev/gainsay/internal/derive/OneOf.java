package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of several plans, of which the earlier are simpler. The first must not recurse. */
public record OneOf<T extends @Nullable Object>(int label, List<? extends Plan<? extends T>> cases, Weights weights)
        implements Plan<T> {
    /** Equally likely cases. */
    public static <T extends @Nullable Object> OneOf<T> evenly(int label, List<? extends Plan<? extends T>> cases) {
        return new OneOf<>(
                label, cases, new Weights(cases.stream().mapToDouble(any -> 1).toArray()));
    }

    @Override
    public T value(Tape tape) {
        tape.open(label);
        T value = pick(tape).value(tape);
        tape.close();
        return value;
    }

    @Override
    public Expr expression(Tape tape) {
        tape.open(label);
        Expr expression = pick(tape).expression(tape);
        tape.close();
        return expression;
    }

    private Plan<? extends T> pick(Tape tape) {
        return cases.get(cases.size() == 1 ? 0 : tape.pick(weights));
    }
}
