package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A plan that is looked up on first use, so that it may contain itself. */
public final class Deferred<T extends @Nullable Object> implements Plan<T> {
    private final Supplier<? extends Plan<? extends T>> lookUp;
    private volatile @Nullable Plan<? extends T> plan;

    public Deferred(Supplier<? extends Plan<? extends T>> lookUp) {
        this.lookUp = lookUp;
    }

    @Override
    public T value(Tape tape) {
        return plan().value(tape);
    }

    @Override
    public Expr expression(Tape tape) {
        return plan().expression(tape);
    }

    private Plan<? extends T> plan() {
        Plan<? extends T> known = plan;
        if (known == null) {
            known = lookUp.get();
            plan = known;
        }
        return known;
    }
}
