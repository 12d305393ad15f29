package dev.gainsay.internal.delete;

/** The budget is spent. A test may throw this too, rather than give an answer that it did not wait for. */
public final class OutOfTime extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public OutOfTime() {
        super("The budget is spent", null, false, false);
    }
}
