package dev.gainsay.worker.internal.record;

import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object whose making is known, and all that has changed it since. */
final class TrackedObject {
    private static final int LONGEST_HISTORY = 48;

    final int id;
    final Object value;
    final RecordedStep origin;
    final List<RecordedStep> history = new ArrayList<>();

    /** The fields that others than the project's code may set, with the values that they were last seen to have. */
    final Map<Field, @Nullable Object> openFields = new HashMap<>();

    /** The object that handed this one out and still holds it, and so changes with it. */
    @Nullable
    TrackedObject holder;

    TrackedObject(int id, Object value, RecordedStep origin) {
        this.id = id;
        this.value = value;
        this.origin = origin;
    }

    boolean isMock() {
        return origin.term().is(Sort.MOCK);
    }

    /** Whether too much has happened to it to tell. */
    boolean isLost() {
        return history.size() > LONGEST_HISTORY;
    }

    void changedBy(RecordedStep step) {
        if (!isLost() && (history.isEmpty() || history.get(history.size() - 1).order() != step.order())) {
            history.add(step);
        }
        if (holder != null) {
            holder.changedBy(step);
        }
    }

    SeedTerm term() {
        String type = isMock() ? origin.term().type() : value.getClass().getName();
        return isLost() ? SeedTerm.of(Sort.UNKNOWN, type, "") : SeedTerm.of(Sort.OBJECT, type, Integer.toString(id));
    }
}
