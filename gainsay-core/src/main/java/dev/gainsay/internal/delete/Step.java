package dev.gainsay.internal.delete;

import org.jspecify.annotations.Nullable;

/**
 * Where an algorithm stands: what it would delete now, and where it goes on either answer, or {@code null} at its end.
 *
 * <p>Steps are immutable, so the coming ones can be tried in parallel without changing which are taken.
 */
public interface Step {
    /** Positions in the sequence as it is now. Never empty. */
    Ranges cut();

    @Nullable
    Step refused();

    /** The next step once the cut is made, which has left {@code size} parts. */
    @Nullable
    Step accepted(int size);
}
