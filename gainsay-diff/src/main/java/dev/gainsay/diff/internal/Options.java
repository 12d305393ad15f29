package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.store.CoverageRun;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.worker.internal.protocol.CallRoles;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to run.
 *
 * @param fixtures the classes that hold the user's own factories
 * @param accepted the signatures of the changes that the user has accepted
 * @param keeping null if nothing is to be stored
 * @param inputsPerMethod after so many, a method's search ends, whatever is left of the budget
 */
public record Options(
        Filter filter,
        Duration budget,
        long seed,
        int jobs,
        List<String> fixtures,
        boolean strict,
        Set<String> accepted,
        @Nullable StorageOptions keeping,
        long inputsPerMethod,
        CallRoles roles) {
    public Options(
            Filter filter,
            Duration budget,
            long seed,
            int jobs,
            List<String> fixtures,
            boolean strict,
            Set<String> accepted,
            @Nullable StorageOptions keeping,
            long inputsPerMethod) {
        this(filter, budget, seed, jobs, fixtures, strict, accepted, keeping, inputsPerMethod, CallRoles.GUESSED);
    }

    public Options(
            Filter filter,
            Duration budget,
            long seed,
            int jobs,
            List<String> fixtures,
            boolean strict,
            Set<String> accepted) {
        this(filter, budget, seed, jobs, fixtures, strict, accepted, null, Long.MAX_VALUE);
    }

    /** The part of the budget that is left for the search, when its coverage is to be recorded afterwards. */
    Duration forSearch() {
        return keeping != null && keeping.coverage() ? budget.minus(CoverageRun.shareOf(budget)) : budget;
    }

    /** For one of so many parts of a project. */
    Options share(int parts) {
        return new Options(
                filter.unchecked(),
                budget.dividedBy(parts),
                seed,
                jobs,
                fixtures,
                strict,
                accepted,
                keeping,
                inputsPerMethod,
                roles);
    }

    public Options with(StorageOptions kept) {
        return new Options(filter, budget, seed, jobs, fixtures, strict, accepted, kept, inputsPerMethod, roles);
    }

    public Options with(CallRoles given) {
        return new Options(filter, budget, seed, jobs, fixtures, strict, accepted, keeping, inputsPerMethod, given);
    }
}
