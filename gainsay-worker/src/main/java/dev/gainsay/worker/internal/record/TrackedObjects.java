package dev.gainsay.worker.internal.record;

import dev.gainsay.worker.internal.protocol.SeedTerm;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objects whose making is known. They outlast a test, as a static parser or a framework's beans do. */
final class TrackedObjects {
    private static final int MOST = 60_000;

    private final IdentityHashMap<Object, TrackedObject> byValue = new IdentityHashMap<>();
    private final List<TrackedObject> byId = new ArrayList<>();
    private long steps;

    @Nullable
    TrackedObject find(@Nullable Object value) {
        return byValue.get(value);
    }

    TrackedObject named(SeedTerm object) {
        return byId.get(object.index());
    }

    TrackedObject add(Object value, RecordedStep origin) {
        TrackedObject tracked = new TrackedObject(byId.size(), value, origin);
        byValue.put(value, tracked);
        byId.add(tracked);
        return tracked;
    }

    /** A step that happens now. */
    RecordedStep step(SeedTerm term, List<RecordedStep.MockAnswer> answers, boolean reaches) {
        return new RecordedStep(steps++, term, answers, reaches);
    }

    RecordedStep step(SeedTerm term) {
        return step(term, List.of(), false);
    }

    /** Lets go of them all if they are many. No call may be open. */
    void trim() {
        if (byId.size() > MOST) {
            byValue.clear();
            byId.clear();
        }
    }
}
