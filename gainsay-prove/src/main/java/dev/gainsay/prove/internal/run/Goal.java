package dev.gainsay.prove.internal.run;

/** What counts as going wrong. Assertions are on for all but {@link #BEHAVIOUR}. */
public enum Goal {
    /** Nothing: two versions are compared. */
    BEHAVIOUR,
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
        return this == BEHAVIOUR || this == AGREEMENT;
    }
}
