package dev.gainsay.agent.internal.cache;

import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The cache's entries, one file for each test. */
public final class CacheStore {
    public static final String FOLDER = "cache";
    private static final String HEADING = "gainsay cache 1";

    /**
     * What is known of one test.
     *
     * @param ran why it last ran
     * @param doubt why it must run again, or empty if it need not until a fact changes
     */
    public record Entry(String id, String name, String ran, String doubt, Map<String, String> facts) {
        /** What it depends on, in words. */
        public String reliance() {
            if (facts.containsKey(CurrentFacts.CLASS_PATH)) {
                List<String> shared = facts.keySet().stream()
                        .filter(fact -> fact.startsWith(TestCache.SHARED))
                        .map(fact -> fact.substring(TestCache.SHARED.length())
                                .replaceFirst("\\(.*", "")
                                .replace('/', '.'))
                        .toList();
                return "it depends on the whole class path, because "
                        + (shared.isEmpty() ? "it is proved" : "it shares " + String.join(", ", shared));
            }
            return "it depends on methods (" + count("method ") + "), class declarations (" + count("class ")
                    + ") and files (" + (count("file ") + count("folder ")) + ")";
        }

        private long count(String kind) {
            return facts.keySet().stream().filter(fact -> fact.startsWith(kind)).count();
        }
    }

    private final DataFolder data;
    private final Consumer<String> warn;

    public CacheStore(DataFolder data, Consumer<String> warn) {
        this.data = data;
        this.warn = warn;
    }

    Optional<Entry> find(String id) {
        return read(file(id)).filter(entry -> entry.id.equals(id));
    }

    public List<Entry> all() {
        return data.files(FOLDER).stream().flatMap(file -> read(file).stream()).toList();
    }

    /** An entry that cannot be deleted is in a store that cannot be written, which gives no hits. */
    void forget(String id) {
        file(id).toFile().delete();
    }

    /** As {@link DataFolder#use}. */
    boolean use(String id) {
        return DataFolder.use(file(id));
    }

    void save(Entry entry) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(entry.id, entry.name, entry.ran, entry.doubt));
        new TreeMap<>(entry.facts).forEach((fact, state) -> rows.add(List.of(fact, state)));
        data.write(file(entry.id), Rows.write(HEADING, rows));
    }

    private Optional<Entry> read(Path file) {
        try {
            if (!Files.exists(file)) {
                return Optional.empty();
            }
            List<List<String>> rows = Rows.read(HEADING, file);
            Map<String, String> facts = new LinkedHashMap<>();
            rows.subList(1, rows.size()).forEach(row -> facts.put(row.get(0), row.get(1)));
            List<String> head = rows.get(0);
            return Optional.of(new Entry(head.get(0), head.get(1), head.get(2), head.get(3), facts));
        } catch (IOException e) {
            warn.accept("Ignoring " + file + ": " + e.getMessage() + ".");
            return Optional.empty();
        }
    }

    private Path file(String id) {
        return data.root().resolve(FOLDER).resolve(Rows.digest(id) + ".txt");
    }
}
