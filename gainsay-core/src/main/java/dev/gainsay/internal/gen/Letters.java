package dev.gainsay.internal.gen;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Tape;

/** A character within bounds. */
public record Letters(char min, char max, boolean surrogates) implements Plan<Character> {
    char read(Tape tape) {
        return (char) tape.codePoint(min, max, surrogates);
    }

    @Override
    public Character value(Tape tape) {
        return read(tape);
    }

    @Override
    public Expr expression(Tape tape) {
        return new Expr.Literal(value(tape), char.class);
    }
}
