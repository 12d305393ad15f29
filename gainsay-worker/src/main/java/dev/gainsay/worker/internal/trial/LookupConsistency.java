package dev.gainsay.worker.internal.trial;

import dev.gainsay.internal.expr.NameGuesses.Lookup;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.run.StubLookup;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells when a stub's answers to the two sides may be of no one real collaborator. Each method's answer is drawn by
 * itself, so {@code existsById} can say yes to one side while {@code findById} gives the other nothing.
 */
final class LookupConsistency {
    private static final String CONTRADICTION = "a stub's answers may contradict each other";

    private LookupConsistency() {}

    /** Why two runs cannot be compared, or null. What both sides ask cannot by itself set them apart. */
    static @Nullable String obstacle(List<StubLookup> old, List<StubLookup> next) {
        if (old.equals(next)) {
            return null;
        }
        // A later call may ask on both sides what the call itself asks on one.
        String obstacle = obstacleAmong(ofCall(old), ofCall(next));
        return obstacle == null && obstacleAmong(old, next) != null ? CONTRADICTION : obstacle;
    }

    private static List<StubLookup> ofCall(List<StubLookup> lookups) {
        return lookups.stream().filter(each -> !each.later()).toList();
    }

    private static List<StubLookup> ofStores(List<StubLookup> lookups) {
        return lookups.stream()
                .filter(each -> each.lookup().result() != Lookup.Result.OTHER)
                .toList();
    }

    private static @Nullable String obstacleAmong(List<StubLookup> allOld, List<StubLookup> allNew) {
        List<StubLookup> old = ofStores(allOld);
        List<StubLookup> next = ofStores(allNew);
        if (Math.max(allOld.size(), allNew.size()) == StubLookup.MOST_KEPT) {
            return names(old).equals(names(next)) ? null : CONTRADICTION;
        }
        String obstacle = obstacleOfFirst(old, next);
        return obstacle == null ? obstacleOfFirst(next, old) : obstacle;
    }

    /** Why calls that ended alike might not with a real collaborator, whose answers depend on more; or null. */
    static @Nullable String doubt(List<StubLookup> allOld, List<StubLookup> allNew) {
        List<StubLookup> old = ofCall(allOld);
        List<StubLookup> next = ofCall(allNew);
        if (old.equals(next) || Math.max(old.size(), next.size()) == StubLookup.MOST_KEPT) {
            return null;
        }
        List<StubLookup> onlyNew =
                next.stream().filter(one -> isUnmatched(one, old)).toList();
        for (StubLookup was : old) {
            for (StubLookup is : onlyNew) {
                if (isSameMethod(was, is) && isUnmatched(was, next)) {
                    return AssignmentResult.UNRELATED_ANSWERS
                            + was.name()
                            + (was.arguments().equals(is.arguments())
                                    ? " both before and after a command"
                                    : " for the other arguments that it now gets");
                }
            }
        }
        return null;
    }

    private static boolean isUnmatched(StubLookup one, List<StubLookup> others) {
        return others.stream()
                .noneMatch(other -> isSameMethod(one, other)
                        && one.arguments().equals(other.arguments())
                        && (one.commands() == other.commands()
                                || one.lookup().result() == Lookup.Result.OTHER
                                || !one.collaborator().equals(other.collaborator())));
    }

    private static Set<List<Object>> names(List<StubLookup> lookups) {
        return lookups.stream()
                .map(each -> List.<Object>of(each.name(), each.lookup().result()))
                .collect(Collectors.toSet());
    }

    private static List<StubLookup> without(List<StubLookup> some, List<StubLookup> others) {
        return some.stream()
                .filter(one -> others.stream()
                        .noneMatch(other ->
                                isSameMethod(one, other) && one.arguments().equals(other.arguments())))
                .toList();
    }

    private static boolean isSameMethod(StubLookup one, StubLookup other) {
        return one.name().equals(other.name())
                && one.lookup().result() == other.lookup().result();
    }

    /** Holds what only the first side asked against all else that was asked. */
    private static @Nullable String obstacleOfFirst(List<StubLookup> first, List<StubLookup> second) {
        List<StubLookup> theirs = without(second, first);
        for (StubLookup one : without(first, second)) {
            if (one.readsBack() && theirs.isEmpty()) {
                return AssignmentResult.UNRELATED_ANSWERS + one.name() + " after a command with the same argument";
            }
            if (one.most() == 0 && theirs.stream().anyMatch(other -> mayHaveDefault(one, other))) {
                return AssignmentResult.UNRELATED_ANSWERS + one.name() + " with and without its last argument";
            }
            for (StubLookup other :
                    Stream.concat(first.stream(), second.stream()).toList()) {
                boolean related = one.collaborator().equals(other.collaborator())
                        && one.commands() == other.commands()
                        && !isSameMethod(one, other);
                String obstacle = related ? between(one, other, lacks(second, one) && lacks(first, other)) : null;
                if (obstacle != null) {
                    return obstacle;
                }
            }
        }
        return null;
    }

    /** Whether one is the other with a further argument, which is often what to give in the place of nothing. */
    private static boolean mayHaveDefault(StubLookup one, StubLookup other) {
        int shared = other.arguments().size();
        return isSameMethod(one, other)
                && shared > 0
                && one.arguments().size() > shared
                && one.arguments().subList(0, shared).equals(other.arguments());
    }

    private static boolean lacks(List<StubLookup> side, StubLookup lookup) {
        return side.stream().noneMatch(each -> each.name().equals(lookup.name()));
    }

    /** With {@code replaced}, each side asks one of the two and not the other. */
    private static @Nullable String between(StubLookup one, StubLookup other, boolean replaced) {
        boolean alike = one.lookup().criteria().equals(other.lookup().criteria())
                && one.arguments().equals(other.arguments());
        boolean within = alike || narrows(one, other);
        boolean around = alike || narrows(other, one);
        // With the same arguments, one that took an unrelated one's place is the wrong question. But a collaborator's
        // size may well be that of what another getter gives.
        boolean measures = one.arguments().isEmpty()
                && one.lookup().result() != other.lookup().result();
        if (!within && !around && (!replaced || (one.arguments().equals(other.arguments()) && !measures))) {
            return null;
        }
        boolean objects =
                one.lookup().result() == Lookup.Result.OBJECTS && other.lookup().result() == Lookup.Result.OBJECTS;
        if (objects || (replaced && !alike)) {
            List<String> names = Stream.of(one.name(), other.name()).sorted().toList();
            return AssignmentResult.UNRELATED_ANSWERS + "both " + String.join(" and ", names);
        }
        boolean possible = one.least() <= one.most()
                && other.least() <= other.most()
                && (!within || one.least() <= other.most())
                && (!around || other.least() <= one.most());
        return possible ? null : CONTRADICTION;
    }

    private static boolean narrows(StubLookup narrow, StubLookup wide) {
        return narrow.lookup().narrows(wide.lookup()) && narrow.arguments().containsAll(wide.arguments());
    }
}
