package dev.gainsay.reduce.internal;

import dev.gainsay.internal.delete.Minimality;
import java.nio.file.Path;
import java.time.Duration;

/**
 * How a reduction ended. Sizes are bytes for a file, and hunks for a change.
 *
 * @param unit what {@code minimality} is about, in the singular
 * @param unclear how many candidates were answered "cannot tell"
 * @param failedAgain false if the result did not fail when it was run once more at the end
 */
public record ReductionSummary(
        Path output,
        int before,
        int after,
        Minimality minimality,
        String unit,
        int runs,
        int unclear,
        Duration elapsed,
        boolean failedAgain) {}
