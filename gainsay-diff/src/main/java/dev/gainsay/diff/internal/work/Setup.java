package dev.gainsay.diff.internal.work;

import dev.gainsay.bytecode.internal.probe.Watch;
import dev.gainsay.diff.internal.select.Directory;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The first message to a worker, which answers that it is ready.
 *
 * @param sides the old, then the new
 * @param twin if not empty, the command for a second worker, in which the old side is to run
 */
public record Setup(
        List<Side> sides, int marks, Directory directory, List<String> fixtures, boolean strict, List<String> twin)
        implements Serializable {
    /** One side's class path, and what to watch in its methods. */
    public record Side(List<String> classPath, Map<String, Watch> watches) implements Serializable {}

    Setup withoutTwin() {
        return new Setup(sides, marks, directory, fixtures, strict, List.of());
    }
}
