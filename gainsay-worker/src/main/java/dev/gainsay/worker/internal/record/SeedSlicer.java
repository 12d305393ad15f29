package dev.gainsay.worker.internal.record;

import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts out of all that was recorded what one call needs: the objects that it was given, and theirs in turn. */
final class SeedSlicer {
    private static final int MOST_STEPS = 120;

    private final TrackedObjects tracked;
    private final Set<TrackedObject> needed = new LinkedHashSet<>();
    private final SortedMap<Long, RecordedStep> all = new TreeMap<>();
    private final SortedMap<Long, SeedTerm> changes = new TreeMap<>();
    private final Map<TrackedObject, SeedTerm> numbered = new HashMap<>();
    private final Set<TrackedObject> numbering = new HashSet<>();
    private final List<SeedTerm> objects = new ArrayList<>();

    private SeedSlicer(TrackedObjects tracked) {
        this.tracked = tracked;
    }

    /** Null if too much led up to the call. */
    static @Nullable Seed slice(RecordedStep call, TrackedObjects tracked) {
        SeedSlicer slicer = new SeedSlicer(tracked);
        slicer.include(call);
        return slicer.all.size() > MOST_STEPS ? null : slicer.seed(call);
    }

    private void include(RecordedStep step) {
        if (all.size() <= MOST_STEPS && all.putIfAbsent(step.order(), step) == null) {
            Stream.concat(
                            Stream.of(step.term()),
                            step.answers().stream()
                                    .map(each -> each.answer().parts().get(0)))
                    .flatMap(this::objectsIn)
                    .toList()
                    .forEach(this::include);
        }
    }

    private Stream<TrackedObject> objectsIn(SeedTerm term) {
        return term.flattened().filter(part -> part.is(Sort.OBJECT)).map(tracked::named);
    }

    private void include(TrackedObject object) {
        if (needed.add(object)) {
            include(object.origin);
            for (RecordedStep step : object.history) {
                changes.put(step.order(), step.term());
                include(step);
            }
        }
    }

    private Seed seed(RecordedStep call) {
        for (TrackedObject object : needed) {
            if (changes.containsKey(object.origin.order()) || isMadeOfWhatChangedLater(object)) {
                changes.put(object.origin.order(), object.term());
            }
        }
        List<SeedTerm> steps = changes.values().stream().map(this::renumber).toList();
        SeedTerm last = renumber(call.term());
        return new Seed(List.copyOf(objects), steps, last, all.values().stream().anyMatch(RecordedStep::reaches));
    }

    /** As a parser is, whose builder went on to make another. */
    private boolean isMadeOfWhatChangedLater(TrackedObject object) {
        return objectsIn(object.origin.term())
                .flatMap(part -> part.history.stream())
                .anyMatch(step -> step.order() > object.origin.order());
    }

    private SeedTerm renumber(SeedTerm term) {
        if (!term.is(Sort.OBJECT)) {
            return term.parts().isEmpty()
                    ? term
                    : new SeedTerm(
                            term.sort(),
                            term.type(),
                            term.text(),
                            term.parts().stream().map(this::renumber).toList());
        }
        TrackedObject object = tracked.named(term);
        if (numbering.add(object)) {
            objects.add(renumber(object.isMock() ? withAnswers(object) : object.origin.term()));
            numbered.put(object, SeedTerm.of(Sort.OBJECT, term.type(), Integer.toString(objects.size() - 1)));
        }
        // A mock may answer with what was made from it.
        return numbered.getOrDefault(object, SeedTerm.of(Sort.UNKNOWN, term.type(), ""));
    }

    private SeedTerm withAnswers(TrackedObject mock) {
        List<SeedTerm> answers = all.values().stream()
                .flatMap(step -> step.answers().stream())
                .filter(each -> each.mock().equals(mock))
                .map(RecordedStep.MockAnswer::answer)
                .distinct()
                .toList();
        return new SeedTerm(Sort.MOCK, mock.origin.term().type(), "", answers);
    }
}
