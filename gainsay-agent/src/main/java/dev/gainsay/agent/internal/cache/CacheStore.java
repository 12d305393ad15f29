package dev.gainsay.agent.internal.cache;

import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Store;
import java.io.IOException;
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
    private static final Store.Layout<Entry> LAYOUT =
            new Store.Layout<>(FOLDER, "gainsay cache 1", CacheStore::toRows, CacheStore::fromRows);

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

    private final Store<Entry> entries;

    public CacheStore(DataFolder data, Consumer<String> warn) {
        entries = new Store<>(data, LAYOUT, warn);
    }

    Optional<Entry> find(String id) {
        return entries.find(id).filter(entry -> entry.id.equals(id));
    }

    public List<Entry> all() {
        return entries.all();
    }

    /** An entry that cannot be deleted is in a store that cannot be written, which gives no hits. */
    void forget(String id) {
        entries.file(id).toFile().delete();
    }

    /** As {@link DataFolder#use}. */
    boolean use(String id) {
        return DataFolder.use(entries.file(id));
    }

    void save(Entry entry) throws IOException {
        entries.save(entry.id, entry);
    }

    private static List<List<String>> toRows(Entry entry) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(entry.id, entry.name, entry.ran, entry.doubt));
        new TreeMap<>(entry.facts).forEach((fact, state) -> rows.add(List.of(fact, state)));
        return rows;
    }

    private static Entry fromRows(List<List<String>> rows) {
        Map<String, String> facts = new LinkedHashMap<>();
        rows.subList(1, rows.size()).forEach(row -> facts.put(row.get(0), row.get(1)));
        List<String> head = rows.get(0);
        return new Entry(head.get(0), head.get(1), head.get(2), head.get(3), facts);
    }
}
