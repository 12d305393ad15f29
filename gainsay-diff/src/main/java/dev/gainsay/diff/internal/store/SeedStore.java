package dev.gainsay.diff.internal.store;

import dev.gainsay.internal.store.Store;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;

/** How the seeds of one test class are stored: a row for each, with its terms written out from the outside in. */
public final class SeedStore {
    static final String FOLDER = "seeds";

    public static final Store.Layout<List<Seed>> LAYOUT = new Store.Layout<>(
            FOLDER,
            "gainsay seeds 1",
            seeds -> seeds.stream().map(SeedStore::row).toList(),
            rows -> rows.stream().map(SeedStore::seed).toList());

    private SeedStore() {}

    private static List<String> row(Seed seed) {
        List<String> cells = new ArrayList<>(List.of(Boolean.toString(seed.reaches())));
        List.of(seed.objects(), seed.steps(), List.of(seed.call())).forEach(terms -> write(terms, cells));
        return cells;
    }

    private static void write(List<SeedTerm> terms, List<String> cells) {
        cells.add(Integer.toString(terms.size()));
        for (SeedTerm term : terms) {
            cells.addAll(List.of(term.sort().name(), term.type(), term.text()));
            write(term.parts(), cells);
        }
    }

    private static Seed seed(List<String> row) {
        ListIterator<String> cells = row.listIterator(1);
        try {
            return new Seed(read(cells), read(cells), read(cells).get(0), Boolean.parseBoolean(row.get(0)));
        } catch (NoSuchElementException cutShort) {
            throw new IllegalArgumentException("a seed is incomplete", cutShort);
        }
    }

    private static List<SeedTerm> read(ListIterator<String> cells) {
        List<SeedTerm> terms = new ArrayList<>();
        for (int left = Integer.parseInt(cells.next()); left > 0; left--) {
            terms.add(new SeedTerm(SeedTerm.Sort.valueOf(cells.next()), cells.next(), cells.next(), read(cells)));
        }
        return List.copyOf(terms);
    }
}
