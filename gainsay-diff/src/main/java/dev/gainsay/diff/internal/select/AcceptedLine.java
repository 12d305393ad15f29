package dev.gainsay.diff.internal.select;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Writes the line that accepts a change: its name, and a fingerprint of each side that has it. */
final class AcceptedLine {
    private AcceptedLine() {}

    static String of(Object name, @Nullable Long old, @Nullable Long next) {
        return name + " " + digits(old) + " " + digits(next);
    }

    private static String digits(@Nullable Long fingerprint) {
        return fingerprint == null ? "none" : HexFormat.of().toHexDigits(fingerprint);
    }
}
