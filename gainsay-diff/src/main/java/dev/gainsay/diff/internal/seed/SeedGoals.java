package dev.gainsay.diff.internal.seed;

import dev.gainsay.agent.internal.probe.WatchedBlocks;
import dev.gainsay.diff.internal.select.ChangeMarks;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.worker.internal.protocol.RecordingSetup;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What seeds are wanted for: the changed methods, and which of the examined ones each call can serve. */
public final class SeedGoals {
    private final Set<String> changed = new TreeSet<>();
    private final Map<String, List<Target>> bySpelling = new HashMap<>();
    private final Map<String, List<Target>> byClass = new HashMap<>();

    public SeedGoals(List<Codebase> sides, ChangeMarks marks, List<Target> targets) {
        for (boolean onOld : List.of(true, false)) {
            marks.watches(onOld).forEach((spelling, watch) -> {
                if (isMarked(watch)) {
                    changed.add(spelling);
                }
            });
        }
        for (Target target : targets) {
            sides.stream()
                    .flatMap(side -> target.nodes().stream()
                            .flatMap(node ->
                                    Stream.ofNullable(side.graph().methods().get(node))))
                    .map(method -> method.spelling())
                    .distinct()
                    .forEach(spelling -> bySpelling
                            .computeIfAbsent(spelling, any -> new ArrayList<>())
                            .add(target));
            String owner = target.name().type().replace('.', '/');
            Stream.concat(Stream.of(owner), sides.stream().flatMap(side -> side.graph().subtypes(owner).stream()))
                    .distinct()
                    .forEach(type -> byClass.computeIfAbsent(type, any -> new ArrayList<>())
                            .add(target));
        }
    }

    private static boolean isMarked(WatchedBlocks watch) {
        return watch.entry() >= 0 || watch.marks().stream().anyMatch(mark -> mark >= 0);
    }

    /** Calls of the {@code added} methods are wanted too. */
    RecordingSetup setup(Set<String> added) {
        Set<String> wanted = new TreeSet<>(bySpelling.keySet());
        wanted.addAll(added);
        return new RecordingSetup(new TreeSet<>(changed), wanted);
    }

    /** The methods of which the seed is a call. */
    List<Target> calledBy(Seed seed) {
        return bySpelling.getOrDefault(seed.call().spelling(), List.of());
    }

    /** The other methods of its receiver, or of its class, if it reaches a change. */
    List<Target> borrowersOf(Seed seed) {
        SeedTerm call = seed.call();
        String type = call.is(Sort.CALL) ? call.parts().get(0).type() : call.type();
        List<Target> called = calledBy(seed);
        return !seed.reaches()
                ? List.of()
                : byClass.getOrDefault(type.replace('.', '/'), List.of()).stream()
                        .filter(target -> !called.contains(target))
                        .toList();
    }
}
