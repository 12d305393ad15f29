package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.select.Filter;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * How to run.
 *
 * @param fixtures the classes that hold the user's own factories
 * @param accepted the signatures of the changes that the user has accepted
 */
public record Options(
        Filter filter,
        Duration budget,
        long seed,
        int jobs,
        List<String> fixtures,
        boolean strict,
        Set<String> accepted) {}
