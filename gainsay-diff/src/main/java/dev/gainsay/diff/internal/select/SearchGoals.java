package dev.gainsay.diff.internal.select;

import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.worker.internal.protocol.Place;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.BitSet;
import java.util.List;

/** What the search needs to know of the code that it is after: changes for a diff, and asserts for a check. */
public interface SearchGoals {
    List<Target> targets();

    /** The methods whose verdict needs no run, such as those that were added or that Java cannot call. */
    List<MethodResult> settled();

    List<Obligation> obligations();

    /** Why a pattern that the user gave selects nothing. */
    default List<String> warnings() {
        return List.of();
    }

    ChangeMarks marks();

    /**
     * The changed lines of the new side that were not reached, outside methods that are new and that nothing old calls.
     *
     * @param hit the marks that were reached
     * @param excused the changes that need no input, because they were proved harmless or accepted
     */
    default List<Place> unreached(BitSet hit, BitSet excused) {
        return List.of();
    }

    /** The constants near a target, the most promising first. */
    List<Object> constants(Target target);

    Place place(int change);

    boolean isOnBothSides(int change);

    /** Whether the project keeps a target to itself, so that a difference in it matters only if an entry point shows it. */
    default boolean isInternal(Target target) {
        return false;
    }

    /** Whether all that a target can reach of the change is in a dependency. */
    default boolean reachesOnlyDependencies(Target target) {
        return false;
    }

    /** Whether a target can reach an assert that demands a proof. */
    default boolean demandsProof(Target target) {
        return false;
    }
}
