package dev.gainsay.agent.internal.cover;

import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The records of one project's tests. Each has a file of its own, so JVMs side by side cannot lose each other's. */
public final class CoverageStore {
    public static final String FOLDER = "coverage";

    /** The folder of the searches' tries. */
    public static final String OBSERVED = "observed";

    /** The folder of the classes that a diff or a check last ran, which may be nowhere else. */
    public static final String EXAMINED = "examined";

    private static final String OBSERVATIONS = "gainsay observations 1";

    private final DataFolder data;
    private final Consumer<String> warn;
    private final Map<String, String> digests = new ConcurrentHashMap<>();

    public CoverageStore(DataFolder data, Consumer<String> warn) {
        this.data = data;
        this.warn = warn;
    }

    public void save(TestRecord record) throws IOException {
        data.write(file(record.id()), record.write());
    }

    /** Stores the tries of one test, each as a line of JSON. */
    public void observe(String id, Collection<String> lines) throws IOException {
        data.write(
                data.root().resolve(OBSERVED).resolve(Rows.digest(id) + ".txt"),
                Rows.write(OBSERVATIONS, lines.stream().map(List::of).toList()));
    }

    public List<String> observations() {
        List<String> lines = new ArrayList<>();
        for (Path file : data.files(OBSERVED)) {
            try {
                Rows.read(OBSERVATIONS, file).forEach(lines::addAll);
            } catch (IOException e) {
                warn.accept("Ignoring " + file + ": " + e.getMessage() + ".");
            }
        }
        return lines;
    }

    public void forget(String id) throws IOException {
        Files.deleteIfExists(file(id));
    }

    /** Whether a test has a record that still holds. */
    public boolean holds(String id) {
        return read(file(id)).filter(this::isCurrent).isPresent();
    }

    /** All that can be read, out of date or not. */
    public List<TestRecord> load() {
        return data.files(FOLDER).stream().flatMap(file -> read(file).stream()).toList();
    }

    /** Whether every class that the test ran is as it was. */
    public boolean isCurrent(TestRecord record) {
        return record.reaches().stream().allMatch(reach -> digests.computeIfAbsent(reach.file(), CoverageStore::digest)
                .equals(reach.digest()));
    }

    private static String digest(String file) {
        try {
            return Rows.digest(Path.of(file));
        } catch (IOException | InvalidPathException gone) {
            return "";
        }
    }

    private Optional<TestRecord> read(Path file) {
        try {
            return Files.exists(file) ? Optional.of(TestRecord.read(file)) : Optional.empty();
        } catch (IOException e) {
            warn.accept("Ignoring " + file + ": " + e.getMessage() + ".");
            return Optional.empty();
        }
    }

    private Path file(String id) {
        return data.root().resolve(FOLDER).resolve(Rows.digest(id) + ".txt");
    }
}
