package dev.gainsay.internal.schedule;

/** The tasks cannot be scheduled, as when one waits for what no schedule controls. That ends the search, and says nothing of the input. */
public final class CannotSchedule extends AssertionError {
    private static final long serialVersionUID = 1L;

    public CannotSchedule(String message) {
        super(message);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The name of an internal class would tell the reader nothing.
    public String toString() {
        return String.valueOf(getMessage());
    }
}
