package dev.gainsay;

import org.jspecify.annotations.Nullable;

/** One try of a property. It belongs to the thread that runs the try, for as long as that lasts. */
public sealed interface Trial extends Source permits LiveTrial {
    /** Draws a value that a report calls by the given name. */
    <T extends @Nullable Object> T draw(String name, Gen<T> gen);

    /** Adds a line to the report if this try is the failure that it shows. Otherwise nothing is printed. */
    void note(String text);

    /** Counts this try under a label, once however often it is given. */
    void label(String text);

    /** Counts a label in a table of its own, as often as it is given. */
    void label(String table, String text);

    /** Counts this try under a label if the condition holds. */
    void classify(boolean condition, String label);

    /**
     * As {@link #classify}, and asks that at least so many percent of tries have the label. Falling short is a warning,
     * unless coverage is {@linkplain Check#checkCoverage() checked}.
     */
    void cover(double percent, boolean condition, String label);

    /** Steers the search towards inputs with a higher score. */
    void target(double score);

    /**
     * Runs each task on a thread of its own, and returns when all have ended. One thread runs at a time, and where they
     * are switched is part of the input: it is searched, shrunk and replayed. What a task throws is thrown from here,
     * checked or not.
     */
    void inParallel(Task... tasks);
}
