package dev.gainsay.agent.internal.cover;

import org.jspecify.annotations.Nullable;

/** A test, the set-up of a class of tests, or a static initialiser: something that work is put down to. */
public final class RecordingScope {
    private final @Nullable RecordingScope parent;
    private final Footprint own = new Footprint();
    private final Footprint possible = new Footprint();

    /** Guarded by the recorder. */
    int openChildren;

    public RecordingScope(@Nullable RecordingScope parent) {
        this.parent = parent;
    }

    public @Nullable RecordingScope parent() {
        return parent;
    }

    /** What it did, for coverage. */
    public Footprint own() {
        return own;
    }

    /** What else it may have done, for the cache, which must miss nothing. */
    public Footprint possible() {
        return possible;
    }
}
