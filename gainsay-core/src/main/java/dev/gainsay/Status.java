package dev.gainsay;

/** How a property's search ended. */
public enum Status {
    PASSED,
    FAILED,
    /** Too many inputs were discarded. */
    GAVE_UP,
    /** A label is rarer than {@link Trial#cover} requires. */
    INSUFFICIENT_COVERAGE,
    /** An input failed, but at another time it passed or failed in another way. */
    FLAKY,
    /** A required verdict or proof was not reached. */
    UNDECIDED
}
