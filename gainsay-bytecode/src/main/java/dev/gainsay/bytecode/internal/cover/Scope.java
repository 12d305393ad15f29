package dev.gainsay.bytecode.internal.cover;

import org.jspecify.annotations.Nullable;

/** A test, the set-up of a class of tests, or a static initialiser: something that work is put down to. */
public final class Scope {
    private final @Nullable Scope parent;
    private final Trail own = new Trail();
    private final Trail possible = new Trail();

    /** Guarded by the recorder. */
    int openChildren;

    public Scope(@Nullable Scope parent) {
        this.parent = parent;
    }

    public @Nullable Scope parent() {
        return parent;
    }

    /** What it did, for coverage. */
    public Trail own() {
        return own;
    }

    /** What else it may have done, for the cache, which must miss nothing. */
    public Trail possible() {
        return possible;
    }
}
