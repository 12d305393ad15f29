package dev.gainsay.diff.internal.result;

import java.util.Locale;

/** What is claimed of one method. */
public enum Verdict {
    DIFFERS,
    SLOWER,
    PROVED,
    TESTED,
    SKIPPED,
    /** Only a framework, another thread or a serialised form could tell. */
    DECLARED,
    ADDED,
    REMOVED;

    /** As reports spell it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
