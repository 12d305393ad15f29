package dev.gainsay.worker.internal.observe;

import dev.gainsay.worker.internal.observe.Observation.Note;
import org.jspecify.annotations.Nullable;

/**
 * Where a value was found, with what it inherits from the objects on the way there.
 *
 * @param holder the object that it was got from, and {@code outer} the place of that
 * @param tainted whether getting here ran changed code that is examined in its own right
 * @param note what a difference here is, if no finding
 * @param returned whether the code handed it to its caller, who may then try to change it
 */
record Part(
        AccessPath route,
        @Nullable Object holder,
        @Nullable Part outer,
        boolean tainted,
        @Nullable Note note,
        boolean returned) {
    static Part root(AccessPath route, boolean tainted, boolean returned) {
        return new Part(route, null, null, tainted, null, returned);
    }

    /** The place of a value that is got from {@code object}, which is here. */
    Part inner(@Nullable Object object, AccessPath next, boolean taints, @Nullable Note sort) {
        return new Part(next, object, this, tainted || taints, note != null ? note : sort, returned);
    }

    /** Whether an object was passed on the way here, so that looking into it would go round in a circle. */
    boolean isInside(Object object) {
        for (Part part = this; part != null; part = part.outer) {
            if (part.holder == object) {
                return true;
            }
        }
        return false;
    }
}
