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
 */
public record StorageOptions(DataFolder data, boolean recalls, boolean seeded, boolean coverage, List<Path> sources) {}
