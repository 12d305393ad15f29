package dev.gainsay.internal.delete;

/** What a test says of a candidate. Only one that {@link #FAILS}, and in the original's way, is kept. */
public enum Answer {
    FAILS,
    PASSES,
    CANNOT_TELL
}
