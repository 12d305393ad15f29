package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells a worker to search one method for a while. It answers with any number of candidates, then its progress.
 *
 * @param constants needed only by a worker that has not had this method
 * @param closed the differences that need no further example
 * @param reload whether static state may have misled the worker, so that it should load the classes anew
 * @param leads arguments from the solver, to be tried first
 * @param tapes inputs from earlier runs, to be tried next
 * @param seeds null unless the turn is for the search that starts from the tests' calls; then those that the worker lacks
 */
public record Assignment(
        Target target,
        List<Object> constants,
        long seed,
        long millis,
        long millisToShrink,
        Set<MismatchGroup> closed,
        boolean reload,
        List<List<@Nullable Object>> leads,
        List<String> tapes,
        @Nullable List<Seed> seeds)
        implements Serializable {
    /** Tells a method's two searches apart. */
    public int searchId() {
        return seeds == null ? target.id() : ~target.id();
    }
}
