package dev.gainsay.worker.internal.protocol;

import dev.gainsay.agent.internal.simulation.Surroundings;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One example as Java.
 *
 * @param code with qualified names
 * @param erased the same for when that does not compile, with nothing left to infer
 * @param brief for a reader
 * @param completes whether the null that it returns only says that nothing was thrown
 * @param reference in a check, code that ends as this should
 */
public record Listing(
        String code,
        String erased,
        String brief,
        boolean completes,
        boolean usesNull,
        @Nullable Listing reference,
        Surroundings given)
        implements Serializable {
    public Listing(String code, String erased, String brief, boolean completes, boolean usesNull) {
        this(code, erased, brief, completes, usesNull, null, Surroundings.EMPTY);
    }

    public Listing against(Listing expected) {
        return new Listing(code, erased, brief, completes, usesNull, expected, given);
    }

    public Listing in(Surroundings surroundings) {
        return new Listing(code, erased, brief, completes, usesNull, reference, surroundings);
    }
}
