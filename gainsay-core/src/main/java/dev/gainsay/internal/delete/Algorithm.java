package dev.gainsay.internal.delete;

import org.jspecify.annotations.Nullable;

/** The orders in which parts can be offered for deletion. */
public enum Algorithm {
    ADAPTIVE,
    SINGLE,
    HALVING,
    BALANCED,
    DDMIN;

    /** The first step for a sequence of {@code size} parts. */
    public @Nullable Step start(int size) {
        return switch (this) {
            case ADAPTIVE -> DoublingStride.start(size);
            case SINGLE -> Halving.start(size, 1);
            case HALVING -> Halving.start(size, size);
            case BALANCED -> BalancedHalving.start(size);
            case DDMIN -> Ddmin.start(size, 2);
        };
    }
}
