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

    /** Whether the search may end with this, a method's first example. */
    default boolean isEnough(ReplayedExample example) {
        return false;
    }

    /** The share of the budget that is spent, and what has come of it. */
    void update(double done, String status);
}
