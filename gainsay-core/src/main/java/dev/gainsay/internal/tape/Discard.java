package dev.gainsay.internal.tape;

/** Ends a trial whose input is out of scope. It is an {@code Error} so that code under test does not swallow it. */
public final class Discard extends Error {
    private static final long serialVersionUID = 1L;

    public Discard(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
