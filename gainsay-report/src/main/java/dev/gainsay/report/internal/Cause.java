package dev.gainsay.report.internal;

import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change with the examples that it causes: forty callers of one helper are one of these.
 *
 * @param place null where the code is the same, and the environment is the cause
 * @param cases the most interesting first
 */
record Cause(@Nullable Place place, List<Case> cases) {
    private static final int MOST_SHOWN = 4;

    /** An example, and the method that it is of. */
    record Case(MethodName method, ReplayedExample example) {
        /** Equal for cases that would tell a reviewer the same. */
        String gist() {
            return Stream.of(example.old(), example.next())
                    .map(ending -> ending.kind() == Ending.Kind.RETURNS ? "returns" : ending.toString())
                    .collect(Collectors.joining(" "));
        }
    }

    /** The most interesting first. */
    static List<Cause> in(Report report) {
        Map<String, List<Case>> byChange = new LinkedHashMap<>();
        for (MethodResult method : report.with(Verdict.DIFFERS)) {
            for (ReplayedExample example : method.examples()) {
                Place cause = example.cause();
                byChange.computeIfAbsent(
                                cause == null
                                        ? method.method().type()
                                                + method.method().name()
                                        : report.isCheck()
                                                ? cause.file() + cause.lines()
                                                : Integer.toString(cause.change()),
                                any -> new ArrayList<>())
                        .add(new Case(method.method(), example));
            }
        }
        return byChange.values().stream()
                .map(Cause::of)
                .sorted(Comparator.comparingInt(
                        cause -> cause.cases().get(0).example().rank()))
                .toList();
    }

    private static Cause of(List<Case> cases) {
        List<Case> sorted = cases.stream()
                .sorted(Comparator.comparing(Case::example, ReplayedExample.BY_INTEREST))
                .toList();
        return new Cause(sorted.get(0).example().cause(), sorted);
    }

    /** Whether all that it changes is what a null is refused with. */
    boolean isOnlyRefusalOfNull() {
        return cases.stream()
                .map(Case::example)
                .allMatch(example -> example.usesNull()
                        && example.old().kind() == Ending.Kind.THROWS
                        && example.next().kind() == Ending.Kind.THROWS);
    }

    /** One case of each sort, and one for each changed branch of the first method, but no more than a reviewer will read. */
    List<Case> shown() {
        Set<String> seen = new HashSet<>();
        MethodName first = cases.get(0).method();
        return cases.stream()
                .filter(each -> seen.add(each.gist())
                        || (each.method().equals(first) && each.example().isOrdinary()))
                .limit(MOST_SHOWN)
                .toList();
    }
}
