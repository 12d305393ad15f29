package dev.gainsay.prove.internal.run;

/** What counts as going wrong.  */
public enum Goal {
    /** Nothing: two versions are compared. */
    BEHAVIOUR,
    /** Nothing: two versions are compared, with what they print. */
    OUTPUT,
    /** A failed assert; and two methods are compared. */
    AGREEMENT,
    /** A failed assert. */
    ASSERTS,
    /** A failed assert whose message demands a proof. */
    DEMANDED,
    /** A failed assert, or an exception that was not thrown on purpose. */
    EXCEPTIONS,
    /** Anything thrown, as in a test. */
    PROPERTY;

    boolean compares() {
        return !asserts() || this == AGREEMENT;
    }

    /** Whether assertions are on. */
    public boolean asserts() {
        return this != BEHAVIOUR && this != OUTPUT;
    }
}
