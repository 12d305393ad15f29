package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.trial.Drawn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One failure.
 *
 * @param choices null for an explicit example
 * @param threads what the try's threads did, as a table, or empty
 */
public record Finding(Nature nature, @Nullable Choices choices, List<Drawn> draws, Throwable thrown, String threads) {
    public Finding(Nature nature, @Nullable Choices choices, List<Drawn> draws, Throwable thrown) {
        this(nature, choices, draws, thrown, "");
    }

    /** What is known about a failure. */
    public enum Nature {
        /** It repeats, and no simpler input was found. */
        SHRUNK,
        /** It repeats, and time ran out while it was shrunk. */
        PARTLY_SHRUNK,
        /** It repeats, and a generator threw it, after the draws that are listed. */
        IN_GENERATOR,
        /** The user gave the input. */
        EXAMPLE,
        /** It was stored, and has been run just once. */
        STORED,
        /** The same input did not fail in the same way again. */
        FLAKY,
        /** The try was still running when the search had to end. */
        STUCK
    }
}
