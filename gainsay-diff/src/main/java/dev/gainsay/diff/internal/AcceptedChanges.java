package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.select.SearchGoals;
import dev.gainsay.diff.internal.select.Selection;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines that count as accepted. A line that was written of the two sides as they were built, with no pairs or hosts, still counts. */
final class AcceptedChanges {
    private AcceptedChanges() {}

    static Set<String> of(
            Set<String> stored, List<Codebase> code, SearchGoals goals, Filter filter, RunSettings settings) {
        Codebase next = code.get(code.size() - 1);
        if (stored.isEmpty() || next.built().equals(next)) {
            return stored;
        }
        Selection unpaired =
                new Selection(code.get(0).built(), next.built(), filter.unchecked(), settings.hasTwoEnvironments());
        Set<MethodName> accepted = lines(unpaired)
                .filter(line -> stored.contains(line.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        Set<String> all = new HashSet<>(stored);
        lines(goals).filter(line -> accepted.contains(line.getKey())).forEach(line -> all.add(line.getValue()));
        return all;
    }

    private static Stream<Map.Entry<MethodName, String>> lines(SearchGoals goals) {
        return Stream.concat(
                goals.targets().stream().map(target -> Map.entry(target.name(), target.signature())),
                goals.settled().stream()
                        .filter(result -> result.verdict() != Verdict.ADDED)
                        .map(result -> Map.entry(result.method(), result.signature())));
    }
}
