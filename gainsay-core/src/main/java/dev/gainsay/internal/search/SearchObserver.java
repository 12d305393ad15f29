package dev.gainsay.internal.search;

import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Subject;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Watches searches for a record of the run, and changes no result. */
@FunctionalInterface
public interface SearchObserver {
    /** Empty unless a test run is being recorded. */
    AtomicReference<@Nullable SearchObserver> PRESENT = new AtomicReference<>();

    /** Called on the thread that asks for the search. Null leaves it unwatched. */
    @Nullable
    Watch watch(Settings settings);

    /** The watch over one search. */
    interface Watch {
        /** Runs one try. */
        void around(Subject subject, Attempt attempt) throws Throwable;

        /** Makes tries of its own, after a search that passed. Their outcomes count for nothing. */
        void explore(Attempt attempt, BooleanSupplier keepGoing);

        void ended(Findings findings);
    }
}
