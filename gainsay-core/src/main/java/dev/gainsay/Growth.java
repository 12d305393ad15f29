package dev.gainsay;

/** How a {@link Cost} grows with the size n of the input, from the slowest growth to the fastest. */
public enum Growth {
    CONSTANT,
    LOG_N,
    N,
    N_LOG_N,
    N_SQUARED,
    N_CUBED,
    /** Faster than any of the others, such as exponentially. */
    UNBOUNDED
}
