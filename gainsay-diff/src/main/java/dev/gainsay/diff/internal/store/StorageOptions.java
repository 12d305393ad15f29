package dev.gainsay.diff.internal.store;

import dev.gainsay.internal.store.DataFolder;
import java.nio.file.Path;
import java.util.List;

/**
 * What a run is to keep, and where.
 *
 * @param recalls whether to use what earlier runs kept
 * @param seeded whether the user chose the seed, so that a search with another will not do
 * @param coverage whether to record graded coverage
 * @param sources the roots of the new side's sources, where they are at hand
 * @param adds whether its coverage is added to what the command last recorded, as that of a project's second part is
 */
public record StorageOptions(
        DataFolder data, boolean recalls, boolean seeded, boolean coverage, List<Path> sources, boolean adds) {
    public StorageOptions(DataFolder data, boolean recalls, boolean seeded, boolean coverage, List<Path> sources) {
        this(data, recalls, seeded, coverage, sources, false);
    }

    public StorageOptions adding() {
        return new StorageOptions(data, recalls, seeded, coverage, sources, true);
    }
}
