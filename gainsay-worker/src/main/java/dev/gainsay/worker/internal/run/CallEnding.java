package dev.gainsay.worker.internal.run;

import dev.gainsay.worker.internal.observe.Observation;
import org.jspecify.annotations.Nullable;

/**
 * How the call of a scenario ended.
 *
 * @param abnormal null if it simply returned
 */
record CallEnding(
        @Nullable Object result,
        @Nullable Throwable thrown,
        @Nullable Observation abnormal) {}
