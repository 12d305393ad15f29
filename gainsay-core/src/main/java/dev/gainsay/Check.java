package dev.gainsay;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** A property with its settings, ready to run. It is immutable: each setting gives a new one. */
public sealed interface Check permits ConfiguredCheck {
    /** How many inputs must pass. The default is 1,000. */
    Check tries(int count);

    /** Makes the search the same on every run, within one release of Gainsay. */
    Check seed(long seed);

    /**
     * Searches for this long, or until the tries are done if their number was set. Tries then run on a thread of their
     * own, as with {@link #timeout}.
     */
    Check budget(Duration time);

    /**
     * How long one try may take before it is reported as stuck. The default is 30 s. Setting it moves the tries to a
     * thread of their own, which can be left behind.
     */
    Check timeout(Duration time);

    /** Goes on until each share that {@link Trial#cover} requires is known to be met or missed, at a certainty of 10⁹. */
    Check checkCoverage();

    /** As {@link #checkCoverage()}, with a verdict that is wrong at most once in about so many runs. */
    Check checkCoverage(double certainty);

    /** Steers the search by the branches that the code takes and the values that it compares. */
    Check guided();

    /** Also finds the simplest passing input for each label. */
    Check labelExamples();

    /** Declares that the property pins the whole result, so that coverage grades what it reaches as complete. */
    Check complete();

    /** Tries an input before any other. The list holds the values of the first draws, and is made anew for each use. */
    Check example(Supplier<? extends List<?>> draws);

    /** Runs the search. It prints nothing and stores nothing. */
    Result run();

    /**
     * Runs the search, and prints the labels if there are any.
     *
     * @throws AssertionError unless it passed, with the property's own exception as its cause
     */
    void check();
}
