package dev.gainsay.worker.internal.observe;

import dev.gainsay.worker.internal.observe.Observation.Note;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Two observations by the same route that disagree. */
public record Difference(Observation old, Observation next) {
    /**
     * The first difference that counts, preferring one that is not tainted.
     *
     * @param ignored says of a difference whether to pass it over
     * @param notes gets the differences that do not count
     */
    public static @Nullable Difference between(
            List<Observation> old,
            List<Observation> next,
            boolean strict,
            Predicate<Difference> ignored,
            Consumer<Note> notes) {
        Difference tainted = null;
        Map<Long, Observation> byKey = null;
        for (int i = 0; i < next.size(); i++) {
            Observation after = next.get(i);
            Observation before = i < old.size() && old.get(i).key == after.key ? old.get(i) : null;
            if (before == null) {
                byKey = byKey != null
                        ? byKey
                        : old.stream()
                                .collect(Collectors.toMap(
                                        observation -> observation.key,
                                        observation -> observation,
                                        (first, second) -> first));
                before = byKey.get(after.key);
            }
            if (before == null || !before.differsFrom(after)) {
                continue;
            }
            Difference difference = new Difference(before, after);
            Note note = before.note;
            if (note != null && (!strict || note == Note.QUERIES)) {
                if (!difference.isTainted() && !ignored.test(difference)) {
                    notes.accept(note);
                }
            } else if (!ignored.test(difference)) {
                if (!difference.isTainted()) {
                    return difference;
                }
                tainted = tainted == null ? difference : tainted;
            }
        }
        return tainted;
    }

    public boolean isTainted() {
        return old.tainted || next.tainted;
    }

    /** Whether it takes a whole look to see it. */
    public boolean isDeep() {
        return old.deep || next.deep;
    }

    /** Whether both sides gave a value, so that a clock or a random number may be all that differs. */
    public boolean isOfValues() {
        return old.returned() && next.returned();
    }
}
