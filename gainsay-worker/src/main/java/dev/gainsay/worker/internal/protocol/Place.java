package dev.gainsay.worker.internal.protocol;

import java.util.List;

/**
 * Some changed lines.
 *
 * @param file a source file below its source root, or a resource
 * @param lines ascending, and empty where the class file has none
 * @param change equal for places in the same method, field or resource
 * @param member the method or field that they are in, for a reader
 */
public record Place(String file, List<Integer> lines, int change, String member) {
    /** A place that is no change. */
    public Place(String file, List<Integer> lines, String member) {
        this(file, lines, -1, member);
    }
}
