package dev.gainsay.internal;

/** Something that the user gave cannot be used. The message is one line that names the cause and the cure. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** For a file that could not be read or written. */
    public static BadInput ofFile(Exception cause) {
        return new BadInput(
                "A file cannot be read or written (" + cause + "): check its name, its permissions and the free space.",
                cause);
    }

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String message, Throwable cause) {
        super(message, cause);
    }
}
