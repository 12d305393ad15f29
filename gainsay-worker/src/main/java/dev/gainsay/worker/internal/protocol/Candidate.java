package dev.gainsay.worker.internal.protocol;

import dev.gainsay.worker.internal.protocol.MismatchGroup.Branch;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Spot;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Symptom;
import dev.gainsay.worker.internal.protocol.MismatchGroup.WithNull;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * A difference that a worker saw, and that nobody has replayed yet.
 *
 * @param listings the ways to write it, of which the first that replays is reported: shrunk, then as first found
 * @param spot its symptom, and where it was seen
 * @param slow whether a side did not finish, so that replaying it takes seconds
 * @param marks those that the call passed
 */
public record Candidate(List<Listing> listings, Spot spot, boolean usesNull, boolean slow, List<Integer> marks)
        implements Serializable {
    public Symptom symptom() {
        return spot.symptom();
    }

    /** The differences that need no further example once this one is confirmed. */
    public MismatchGroup cause() {
        if (usesNull) {
            return new WithNull(symptom());
        }
        return slow || !direct() ? symptom() : new Branch(symptom(), Set.copyOf(marks));
    }

    /** Whether it is the call's own doing. */
    public boolean direct() {
        return symptom().direct();
    }
}
