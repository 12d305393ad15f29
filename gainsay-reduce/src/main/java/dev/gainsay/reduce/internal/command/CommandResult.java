package dev.gainsay.reduce.internal.command;

import java.time.Duration;
import java.util.OptionalInt;

/**
 * What one run of the command did.
 *
 * @param exit empty if it was ended for taking too long
 */
public record CommandResult(OptionalInt exit, String out, String err, Duration took) {
    /** By the convention of {@code git bisect run}. */
    static final int CANNOT_TELL = 125;

    boolean exited(int code) {
        return exit.isPresent() && exit.getAsInt() == code;
    }

    boolean timedOut() {
        return exit.isEmpty();
    }
}
