package dev.gainsay.internal.delete;

/** A sequence that gets shorter whenever a deletion is accepted. */
public interface Parts {
    /** How many parts there are now. */
    int size();

    /** Tries the sequence without the parts from {@code from} up to {@code to}, and keeps that if it returns true. */
    boolean delete(int from, int to);
}
