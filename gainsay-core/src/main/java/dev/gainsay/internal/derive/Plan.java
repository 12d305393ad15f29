package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;
import org.jspecify.annotations.Nullable;

/** How one sort of value is made from choices. Both readers read exactly the same choices. */
public interface Plan<T extends @Nullable Object> {
    /** Builds the value directly. */
    T value(Tape tape);

    /** Builds an expression for the value, without running the constructors that it mentions. */
    Expr expression(Tape tape);
}
