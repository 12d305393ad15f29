package dev.gainsay.agent.internal.probe;

/** Ends a run that has used up its steps. Every later probe throws it again, so catching it does not help. */
public final class OutOfSteps extends Error {
    private static final long serialVersionUID = 1L;

    public OutOfSteps() {
        super("out of steps", null, false, false);
    }
}
