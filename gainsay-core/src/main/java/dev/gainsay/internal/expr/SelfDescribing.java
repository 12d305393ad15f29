package dev.gainsay.internal.expr;

/** A value that knows its own expression, and that printing must not look into: a function, a virtual list. */
public interface SelfDescribing {
    Expr expression();
}
