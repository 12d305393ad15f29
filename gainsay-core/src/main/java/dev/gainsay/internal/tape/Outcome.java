package dev.gainsay.internal.tape;

/** How one trial ended. */
public sealed interface Outcome {
    Outcome PASSED = new Passed();

    /** Nothing was wrong. */
    record Passed() implements Outcome {}

    /** The input was out of scope. */
    record Discarded(String reason) implements Outcome {}

    /**
     * The input showed something wrong.
     *
     * @param cause equal for two failures exactly when they are the same failure
     * @param detail what the body wants back with the failure, such as the exception
     */
    record Failed(Object cause, Object detail) implements Outcome {}
}
