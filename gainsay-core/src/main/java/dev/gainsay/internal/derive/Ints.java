package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;

/** An int within bounds, with or without a lean. The commonest plan has a class of its own, which callers can inline. */
public record Ints(int min, int max, boolean uniform) implements Plan<Integer> {
    @Override
    public Integer value(Tape tape) {
        return (int) (uniform ? tape.uniform(min, max) : tape.integer(min, max));
    }

    @Override
    public Expr expression(Tape tape) {
        return new Expr.Literal(value(tape), int.class);
    }
}
