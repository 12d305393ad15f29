package dev.gainsay.worker.internal.protocol;

import dev.gainsay.agent.internal.probe.WatchedBlocks;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first message to a worker, which answers that it is ready.
 *
 * @param sides the old, then the new
 * @param remoteSide if not empty, the command for a second worker, in which the old side is to run
 * @param rules for a check, which has one side; null for a diff
 */
public record WorkerSetup(
        List<Side> sides,
        int marks,
        TypeIndex directory,
        List<String> fixtures,
        boolean strict,
        List<String> remoteSide,
        @Nullable Rules rules)
        implements Serializable {
    /** One side's class path, and what to watch in its methods. */
    public record Side(List<String> classPath, Map<String, WatchedBlocks> watches) implements Serializable {}

    /** Whether accidental exceptions count, and by target, the name of the method that it should agree with. */
    public record Rules(boolean exceptions, Map<Integer, String> references) implements Serializable {}

    /** For a {@link CoverageRequest}: the new side takes its classes from another folder. */
    public WorkerSetup recounting(String probed) {
        List<Side> others = new ArrayList<>(sides);
        Side next = others.remove(others.size() - 1);
        others.add(new Side(
                Stream.concat(Stream.of(probed), next.classPath.stream()).toList(), Map.of()));
        return new WorkerSetup(others, marks, directory, fixtures, strict, List.of(), rules);
    }

    public WorkerSetup withoutTwin() {
        return new WorkerSetup(sides, marks, directory, fixtures, strict, List.of(), rules);
    }
}
