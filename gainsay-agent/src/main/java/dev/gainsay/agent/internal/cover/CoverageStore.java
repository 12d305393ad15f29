package dev.gainsay.agent.internal.cover;

import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Rows;
import dev.gainsay.internal.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The records of one project's tests. */
public final class CoverageStore {
    public static final String FOLDER = "coverage";

    /** The folder of the searches' tries. */
    public static final String OBSERVED = "observed";

    /** The folder of the classes that a diff or a check last ran, which may be nowhere else. */
    public static final String EXAMINED = "examined";

    private static final Store.Layout<TestRecord> RECORDS =
            new Store.Layout<>(FOLDER, "gainsay coverage 1", TestRecord::toRows, TestRecord::fromRows);

    private final Store<TestRecord> records;
    private final Store<List<String>> observations;
    private final Map<String, String> digests = new ConcurrentHashMap<>();

    public CoverageStore(DataFolder data, Consumer<String> warn) {
        records = new Store<>(data, RECORDS, warn);
        observations = new Store<>(data, Store.Layout.ofLines(OBSERVED, "gainsay observations 1"), warn);
    }

    public void save(TestRecord record) throws IOException {
        records.save(record.id(), record);
    }

    /** Stores the tries of one test, each as a line of JSON. */
    public void observe(String id, Collection<String> lines) throws IOException {
        observations.save(id, List.copyOf(lines));
    }

    public List<String> observations() {
        return observations.all().stream().flatMap(List::stream).toList();
    }

    public void forget(String id) throws IOException {
        Files.deleteIfExists(records.file(id));
    }

    /** Whether a test has a record that still holds. */
    public boolean holds(String id) {
        return records.find(id).filter(this::isCurrent).isPresent();
    }

    /** All that can be read, out of date or not. */
    public List<TestRecord> load() {
        return records.all();
    }

    /** Whether every class that the test ran is as it was. */
    public boolean isCurrent(TestRecord record) {
        return record.reaches().stream()
                .allMatch(reach -> digests.computeIfAbsent(reach.file(), CoverageStore::digest)
                        .equals(reach.digest()));
    }

    private static String digest(String file) {
        try {
            return Rows.digest(Path.of(file));
        } catch (IOException | InvalidPathException gone) {
            return "";
        }
    }
}
