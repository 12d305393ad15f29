package dev.gainsay.internal.trial;

import org.jspecify.annotations.Nullable;

/** A failure that Gainsay itself found, so that its kind and not its place tells it from others. */
public final class Contradiction extends AssertionError {
    private static final long serialVersionUID = 1L;

    private final String kind;

    public Contradiction(String kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    String kind() {
        return kind;
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The name of an internal class would tell the reader nothing.
    public String toString() {
        return String.valueOf(getMessage());
    }
}
