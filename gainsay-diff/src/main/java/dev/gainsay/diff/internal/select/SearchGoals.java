package dev.gainsay.diff.internal.select;

import dev.gainsay.worker.internal.protocol.Place;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the search needs to know of the code that it is after: changes for a diff, and asserts for a check. */
public interface SearchGoals {
    ChangeMarks marks();

    /** The constants near a target, the most promising first. */
    List<Object> constants(Target target);

    Place place(int change);

    boolean isOnBothSides(int change);

    /** Why no proof of a target is to be tried, if there is a reason. */
    default @Nullable String obstacleToProof(Target target) {
        return null;
    }

    /** Whether a target can reach an assert that demands a proof. */
    default boolean demandsProof(Target target) {
        return false;
    }
}
