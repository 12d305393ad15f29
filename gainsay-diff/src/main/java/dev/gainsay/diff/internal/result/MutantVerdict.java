package dev.gainsay.diff.internal.result;

import java.util.Locale;

/** What is claimed of one mutant. */
public enum MutantVerdict {
    KILLED,
    SURVIVED,
    EQUIVALENT,
    UNDECIDED,
    UNREACHED;

    /** As reports spell it. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it shows a gap in the tests, or may. */
    public boolean isAlive() {
        return this != KILLED && this != EQUIVALENT;
    }
}
