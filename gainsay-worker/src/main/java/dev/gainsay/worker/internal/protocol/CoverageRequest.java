package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a worker whose new side has the probes of coverage to run some inputs of a method again.
 *
 * @param seeds those that the tapes are read with, if they are
 */
public record CoverageRequest(Target target, @Nullable List<Seed> seeds, List<String> tapes, long millis)
        implements Serializable {
    /**
     * Some probes of one class that were hit.
     *
     * @param byCall whether the call hit them, and not the building of its inputs or an initialiser
     */
    public record Hits(int id, BitSet probes, boolean byCall, String input, int size) implements Serializable {}

    /** The worker's answer. */
    public record Counted(List<Hits> hits) implements Serializable {}
}
