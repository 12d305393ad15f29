package dev.gainsay.internal;

/** Something that the user gave cannot be used. The message is one line that names the cause and the cure. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }
}
