package dev.gainsay.prove.internal.term;

/** Abandons an attempt that has outgrown its budget of terms, steps or time. */
public final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TooLarge(String reason) {
        super(reason, null, false, false);
    }
}
