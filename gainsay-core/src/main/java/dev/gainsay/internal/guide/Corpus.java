package dev.gainsay.internal.guide;

import dev.gainsay.internal.tape.Chance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The inputs that one search keeps, and which of them to mutate next. */
final class Corpus {
    private static final int MAX_ENTRIES = 4096;

    /** So many steps of the code take about as long as reading and evaluating one choice. */
    private static final double STEPS_PER_CHOICE = 50;

    private static final class Entry {
        CorpusEntry specimen;
        int distance;
        int picks;

        Entry(CorpusEntry specimen, int distance) {
            this.specimen = specimen;
            this.distance = distance;
        }

        /** Lower is better: near the goal, short, quick, and little used. */
        double cost() {
            return (picks + 8.0)
                    * (specimen.choices().size() + 32 + specimen.steps() / STEPS_PER_CHOICE)
                    * (Math.min(distance, 16) + 1);
        }
    }

    private final List<Entry> subjects = new ArrayList<>();
    private final List<Entry> preparations = new ArrayList<>();
    private final Map<Integer, Entry> closest = new HashMap<>();

    boolean isEmpty() {
        return subjects.isEmpty() && preparations.isEmpty();
    }

    void add(CorpusEntry specimen, int distance, boolean subject, Chance chance) {
        add(subject ? subjects : preparations, new Entry(specimen, distance), chance);
    }

    /** Keeps one input for each comparison: the one that came closest. */
    void addClosest(int site, CorpusEntry specimen, int distance, Chance chance) {
        Entry entry = closest.get(site);
        if (entry == null) {
            entry = new Entry(specimen, distance);
            closest.put(site, entry);
            add(subjects, entry, chance);
        }
        entry.specimen = specimen;
        entry.distance = distance;
        entry.picks = 0;
    }

    CorpusEntry pick(Chance chance) {
        // A call with few paths of its own mostly shows what earlier calls have left.
        int odds = preparations.size() > 4 * subjects.size() ? 2 : 6;
        List<Entry> entries =
                subjects.isEmpty() || (!preparations.isEmpty() && chance.oneIn(odds)) ? preparations : subjects;
        Entry best = chance.among(entries);
        for (int i = 0; i < 2; i++) {
            Entry rival = entries.get(
                    entries.size() - 1 - (i == 0 ? chance.early(entries.size()) : chance.below(entries.size())));
            best = rival.cost() < best.cost() ? rival : best;
        }
        best.picks++;
        return best.specimen;
    }

    private static void add(List<Entry> entries, Entry entry, Chance chance) {
        if (entries.size() == MAX_ENTRIES) {
            entries.remove(chance.below(MAX_ENTRIES));
        }
        entries.add(entry);
    }
}
