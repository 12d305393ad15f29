package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.Locale;

/**
 * How an example ended on one side when it was replayed.
 *
 * @param detail the value as a reader wants it, the exception's class, the exit code, or what was blocked
 * @param plain a returned value with its leaves as {@code toString} gives them, for a regression test to expect; in a
 *     check, where an exception was thrown
 */
public record Ending(Kind kind, String detail, String plain) implements Serializable {
    /** The ways to end. */
    public enum Kind {
        RETURNS,
        THROWS,
        EXITS,
        HANGS,
        BLOCKED,
        /** Nothing can be concluded: memory ran out, say, or a class was missing. */
        UNKNOWN
    }

    public static Ending of(Kind kind, String detail) {
        return new Ending(kind, detail, "");
    }

    @Override
    public String toString() {
        return (kind.name().toLowerCase(Locale.ROOT) + " " + detail).strip();
    }
}
