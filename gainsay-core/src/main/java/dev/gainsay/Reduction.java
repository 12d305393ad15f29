package dev.gainsay;

import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.internal.delete.Minimality;
import dev.gainsay.internal.delete.Ranges;
import dev.gainsay.internal.delete.Reducer;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Finds the fewest elements of a list, in their order, that still make a test fail. It is immutable.
 *
 * <pre>{@code
 * List<Event> culprits = Reduction.of(events, some -> crashes(some) ? Answer.FAILS : Answer.PASSES).run().elements();
 * }</pre>
 *
 * @param <T> the type of the elements
 */
public final class Reduction<T> {
    /** What the test says of some elements. */
    public enum Answer {
        /** They fail in the way that the whole list does. */
        FAILS,
        PASSES,
        /** They fail in another way, or cannot be tested. */
        CANNOT_TELL
    }

    private final List<T> elements;
    private final Function<? super List<T>, Answer> test;
    private final int depth;
    private final int jobs;
    private final Duration budget;

    private Reduction(List<T> elements, Function<? super List<T>, Answer> test, int depth, int jobs, Duration budget) {
        this.elements = elements;
        this.test = test;
        this.depth = depth;
        this.jobs = jobs;
        this.budget = budget;
    }

    /** The test gets unmodifiable lists, and no choice of elements twice. What it throws ends the reduction. */
    public static <T> Reduction<T> of(List<? extends T> elements, Function<? super List<T>, Answer> test) {
        return new Reduction<>(
                new ArrayList<>(elements), Objects.requireNonNull(test), 1, 1, ChronoUnit.FOREVER.getDuration());
    }

    /** Goes on until no removal of up to {@code depth} elements at once still fails. The default is 1. */
    public Reduction<T> minimal(int depth) {
        return new Reduction<>(elements, test, atLeastOne("depth", depth), jobs, budget);
    }

    /** Also tries every shorter choice of elements, where there are at most 65,536. */
    public Reduction<T> globalMinimum() {
        return minimal(Minimality.ALL);
    }

    /** Runs the test on several threads, interrupting runs that are no longer needed. The elements found are the same. */
    public Reduction<T> jobs(int jobs) {
        return new Reduction<>(elements, test, depth, atLeastOne("jobs", jobs), budget);
    }

    /** Starts no run after this much time, and returns the best so far. */
    public Reduction<T> budget(Duration budget) {
        if (budget.isNegative()) {
            throw new IllegalArgumentException("The budget is " + budget + ": it must not be negative.");
        }
        return new Reduction<>(elements, test, depth, jobs, budget);
    }

    private static int atLeastOne(String name, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(name + " is " + value + ": it must be at least 1.");
        }
        return value;
    }

    /**
     * Reduces the list.
     *
     * @throws IllegalArgumentException if the whole list does not fail
     */
    public Reduced<T> run() {
        var runs = new AtomicLong();
        var counted = new CandidateTester.Test<Ranges>() {
            @Override
            public Object key(Ranges kept) {
                return kept;
            }

            @Override
            public dev.gainsay.internal.delete.Answer run(Ranges kept) {
                runs.incrementAndGet();
                return dev.gainsay.internal.delete.Answer.valueOf(
                        test.apply(at(kept)).name());
            }
        };
        Ranges all = Ranges.of(0, elements.size());
        if (counted.run(all) != dev.gainsay.internal.delete.Answer.FAILS) {
            throw new IllegalArgumentException(
                    "The whole list does not fail, so there is nothing to reduce: check the test.");
        }
        var trials = new CandidateTester<>(all, counted, jobs, budget);
        Minimality minimality;
        try (trials) {
            minimality = Reducer.sequence(trials, Algorithm.ADAPTIVE, depth);
        }
        return new Reduced<>(at(trials.best()), runs.get(), minimality);
    }

    private List<T> at(Ranges kept) {
        return kept.positions().mapToObj(elements::get).toList();
    }

    /**
     * The elements that were left, and what is known of them.
     *
     * @param <T> the type of the elements
     */
    public static final class Reduced<T> {
        private final List<T> elements;
        private final long runs;
        private final Minimality minimality;

        private Reduced(List<T> elements, long runs, Minimality minimality) {
            this.elements = elements;
            this.runs = runs;
            this.minimality = minimality;
        }

        /** Elements on which the test failed. */
        public List<T> elements() {
            return elements;
        }

        /** How often the test ran. */
        public long runs() {
            return runs;
        }

        /** No removal of up to this many of the elements still fails. It is 0 if the budget ran out too soon. */
        public int minimal() {
            return minimality.depth();
        }

        /** Whether every shorter choice from the whole list was tried, and none fails. */
        public boolean isGlobalMinimum() {
            return minimality.kind() == Minimality.Kind.GLOBAL;
        }

        @Override
        public String toString() {
            return elements + " after " + runs + " runs";
        }
    }
}
