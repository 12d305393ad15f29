package dev.gainsay.internal.delete;

import dev.gainsay.internal.delete.Minimality.Kind;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs passes from coarse to fine until nothing changes, then establishes how minimal the result is. */
public final class Reducer<C> {
    /** The most candidates that a search for the global minimum takes on. */
    public static final int MOST_SUBSETS = 1 << 16;

    private static final int WIDEST_WINDOW = 3;

    private final CandidateTester<C> trials;
    private final Function<C, Units<C>> finest;
    private Minimality established = new Minimality(Kind.NONE, 0);
    private int establishedAt;

    /** @param finest the parts that claims of minimality are about */
    public Reducer(CandidateTester<C> trials, Function<C, Units<C>> finest) {
        this.trials = trials;
        this.finest = finest;
    }

    /** Reduces a plain sequence, whose candidates are sets of its positions. */
    public static Minimality sequence(CandidateTester<Ranges> trials, Algorithm algorithm, int depth) {
        Ranges original = trials.best();
        return new Reducer<>(trials, Units::of)
                .reduce(List.of(() -> sweep(trials, algorithm, Units::of)), depth, () -> Units.of(original));
    }

    /** One pass of an algorithm over the best candidate. When the default gets nowhere, it tries neighbours together. */
    public static <C> void sweep(CandidateTester<C> trials, Algorithm algorithm, Function<C, Units<C>> split) {
        Units<C> units = split.apply(trials.best());
        if (trials.follow(algorithm.start(units.size()), units).size() == units.size()
                && algorithm == Algorithm.ADAPTIVE) {
            trials.follow(Windows.start(units.size(), WIDEST_WINDOW), units);
        }
    }

    /**
     * Leaves the result in the trials.
     *
     * @param passes each is repeated while it helps
     * @param depth how many parts to try removing at once, or {@link Minimality#ALL}
     * @param original the parts of the original, if they are still at hand
     */
    public Minimality reduce(List<Runnable> passes, int depth, Supplier<@Nullable Units<C>> original) {
        try {
            do {
                int before;
                do {
                    before = trials.accepted();
                    passes.forEach(this::repeat);
                } while (trials.accepted() > before);
            } while (!establish(depth, original));
            return established;
        } catch (OutOfTime e) {
            return establishedAt == trials.accepted() ? established : new Minimality(Kind.NONE, 0);
        }
    }

    private void repeat(Runnable pass) {
        int before;
        do {
            before = trials.accepted();
            pass.run();
        } while (trials.accepted() > before);
    }

    /** Returns false if it came upon a smaller failure, which the passes should have a go at. */
    private boolean establish(int depth, Supplier<@Nullable Units<C>> original) {
        Units<C> rest = finest.apply(trials.best());
        int size = rest.size();
        boolean wantsAll = depth == Minimality.ALL;
        int reach = wantsAll && !Subsets.fewerThanFit(size, size, MOST_SUBSETS) ? 1 : Math.min(depth, size);
        for (int count = 1; count <= reach; count++) {
            if (trials.follow(Subsets.deleting(count, size), rest).size() < size) {
                return false;
            }
            claim(Kind.LOCAL, count);
        }
        if (reach == size) {
            claim(wantsAll ? Kind.OF_RESULT : Kind.LOCAL, depth);
        }
        Units<C> whole = wantsAll ? original.get() : null;
        if (whole != null && size <= whole.size() && Subsets.fewerThanFit(size, whole.size(), MOST_SUBSETS)) {
            // By ascending size, so the first that fails is the smallest.
            int before = trials.accepted();
            for (int count = 0; count < size && trials.accepted() == before; count++) {
                trials.follow(Subsets.keeping(count, whole.size()), whole);
            }
            claim(Kind.GLOBAL, depth);
        }
        return true;
    }

    private void claim(Kind kind, int depth) {
        established = new Minimality(kind, depth);
        establishedAt = trials.accepted();
    }
}
