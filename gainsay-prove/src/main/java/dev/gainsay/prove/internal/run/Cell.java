package dev.gainsay.prove.internal.run;

import dev.gainsay.prove.internal.term.Term;
import org.jspecify.annotations.Nullable;

/**
 * A place in the heap.
 *
 * @param initial what it holds before anything is stored there; its sort is the cell's
 * @param object the new object whose field or elements it holds; or 0 for a static field, and for the table of a field
 *     or kind of array over all the objects that were there before the call
 * @param outside the world, if code that is not entered can write here
 */
record Cell(String name, int object, Term initial, @Nullable SharedRunState outside) {
    Cell(String name, int object, Term initial) {
        this(name, object, initial, null);
    }

    boolean isShared() {
        return object == 0;
    }

    boolean changes() {
        return outside != null;
    }
}
