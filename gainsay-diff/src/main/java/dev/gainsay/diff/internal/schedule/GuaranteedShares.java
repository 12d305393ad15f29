package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.select.SearchGoals;
import java.util.List;

/** Narrows the choice of the next method to a group that is behind its least share of the time. */
final class GuaranteedShares {
    private final SearchGoals goals;
    private final List<MethodProgress> methods;
    private final WorkQueue.Limits limits;

    GuaranteedShares(SearchGoals goals, List<MethodProgress> methods, WorkQueue.Limits limits) {
        this.goals = goals;
        this.methods = methods;
        this.limits = limits;
    }

    /** The entry points through which tests reach a change come first, until they have had their share of all the time. */
    List<MethodProgress> eligible() {
        List<MethodProgress> called = methods.stream()
                .filter(method -> method.seeded.isCalled() && !goals.isInternal(method.target))
                .toList();
        List<MethodProgress> open = called.stream()
                .filter(method -> !method.isDone(limits) && !method.isExplained())
                .toList();
        return !open.isEmpty() && spentOn(called) < TimeShares.CALLED_BY_TESTS * spentOn(methods) ? open : ownFirst();
    }

    private List<MethodProgress> ownFirst() {
        List<MethodProgress> own =
                methods.stream().filter(method -> !method.ofDependency).toList();
        if (own.size() == methods.size()) {
            return methods;
        }
        boolean behind = spentOn(own) <= TimeShares.OWN_CHANGES * spentOn(methods);
        return behind && own.stream().anyMatch(method -> !method.isDone(limits) && !method.isExplained())
                ? own
                : methods;
    }

    static long spentOn(List<MethodProgress> some) {
        return some.stream().mapToLong(method -> method.spentMillis).sum();
    }
}
