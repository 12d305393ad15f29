package dev.gainsay.agent.internal.cover;

import java.util.Locale;

/** How strongly something was checked, the weakest first. */
public enum Grade {
    UNREACHED,
    INCOMPLETE,
    COMPLETE,
    PROVED;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Grade or(Grade other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
