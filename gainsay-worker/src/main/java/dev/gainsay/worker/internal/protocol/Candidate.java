package dev.gainsay.worker.internal.protocol;

import dev.gainsay.worker.internal.protocol.MismatchGroup.Spot;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Symptom;
import dev.gainsay.worker.internal.protocol.MismatchGroup.WithNull;
import java.io.Serializable;
import java.util.List;

/**
 * A difference that a worker saw, and that nobody has replayed yet.
 *
 * @param listings the shrunk example, then the one first found, if that is another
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
        return usesNull ? new WithNull(symptom()) : symptom();
    }

    /** Whether it is the call's own doing. */
    public boolean direct() {
        return symptom().direct();
    }
}
