package dev.gainsay.internal.search;

import dev.gainsay.internal.trial.Marks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The labels of the independent sample, and the discards of the whole search. */
public final class LabelCounts {
    /** Labels past this many different ones are counted as one, so that memory stays flat. */
    private static final int MAX_LABELS = 10_000;

    private static final String OTHERS = "(other labels)";

    private final Map<String, Long> labels = new LinkedHashMap<>();
    private final Map<String, Map<String, Long>> tables = new LinkedHashMap<>();
    private final Map<String, Long> discards = new LinkedHashMap<>();
    private final Map<String, Double> required;
    private Set<Marks.Cell> unseen = Set.of();
    long sampled;
    long discarded;

    LabelCounts(Map<String, Double> required) {
        this.required = required;
    }

    void count(Marks marks) {
        for (String label : marks.labels()) {
            count(labels, label);
        }
        for (Marks.Cell cell : marks.cells()) {
            count(tables.computeIfAbsent(cell.table(), any -> new LinkedHashMap<>()), cell.label());
        }
    }

    /** Learns, once the search is over, which rows were expected and stayed empty. */
    void noteUnseen(Marks marks) {
        for (Marks.Cell cell : marks.expected()) {
            tables.computeIfAbsent(cell.table(), any -> new LinkedHashMap<>()).putIfAbsent(cell.label(), 0L);
        }
        unseen = marks.unseen();
    }

    /** Whether a row was expected, and no try had it, in the sample or outside it. */
    public boolean isUnseen(String table, String label) {
        return unseen.contains(new Marks.Cell(table, label));
    }

    void discard(String reason) {
        discarded++;
        count(discards, reason);
    }

    private void count(Map<String, Long> counts, String key) {
        boolean fits = counts.size() < MAX_LABELS || counts.containsKey(key) || required.containsKey(key);
        counts.merge(fits ? key : OTHERS, 1L, Long::sum);
    }

    boolean meetsAll(WilsonInterval interval) {
        return required.entrySet().stream()
                .allMatch(need -> interval.isMet(hits(need.getKey()), sampled, need.getValue() / 100));
    }

    List<String> missed(WilsonInterval interval) {
        return required.entrySet().stream()
                .filter(need -> interval.isMissed(hits(need.getKey()), sampled, need.getValue() / 100))
                .map(Map.Entry::getKey)
                .toList();
    }

    public long hits(String label) {
        return labels.getOrDefault(label, 0L);
    }

    /** How many passing tries the sample has. */
    public long sampled() {
        return sampled;
    }

    public long discarded() {
        return discarded;
    }

    public Map<String, Long> labels() {
        return labels;
    }

    public Map<String, Map<String, Long>> tables() {
        return tables;
    }

    public Map<String, Long> discards() {
        return discards;
    }

    /** In percent, by label. */
    public Map<String, Double> required() {
        return required;
    }
}
