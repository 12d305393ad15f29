package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.result.ReplayedExample;

/** Is told how a run is going, from any thread. */
public interface Listener {
    /** Something worth a line of its own. */
    void say(String line);

    /** Something that is wrong, though the run goes on. */
    default void warn(String line) {
        say(line);
    }

    /** A method's first example, as soon as it has been replayed. */
    default void found(ReplayedExample example) {}

    /** The share of the budget that is spent, and what has come of it. */
    void update(double done, String status);
}
