package dev.gainsay.diff.internal;

/** Is told how a run is going, from any thread. */
public interface Listener {
    /** Something worth a line of its own. */
    void say(String line);

    /** Something that is wrong, though the run goes on. */
    default void warn(String line) {
        say(line);
    }

    /** The share of the budget that is spent, and what has come of it. */
    void update(double done, String status);
}
