package dev.gainsay.internal.tape;

/** Ends a trial whose input is out of scope. It is an {@code Error} so that code under test does not swallow it. */
public final class Discard extends Error {
    private static final long serialVersionUID = 1L;

    private final boolean refusal;

    public Discard(String reason) {
        this(reason, false);
    }

    /** A discard that is put down to {@code reason}. It is a {@code refusal} if a maker threw. */
    public Discard(String reason, boolean refusal) {
        super(reason, null, false, false);
        this.refusal = refusal;
    }

    public boolean isRefusal() {
        return refusal;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
