package dev.gainsay.internal.schedule;

import dev.gainsay.internal.tape.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Of the threads that can run, the first in an order does. At each change, one thread falls behind all that have not
 * yet had one. A bug of depth d needs d - 1 changes, so a schedule with fewer is simpler.
 */
public final class Schedule {
    /** A set of threads is the bits of a long. */
    public static final int MAX_THREADS = Long.SIZE;

    static final int MAX_DEPTH = 8;

    /** The span of the tasks' order, which is a choice for each but the first. Their changes follow it. */
    public static final int ORDER = Span.label("order");

    /** The span of a list of changes. Each is a {@code true}, a thread and a step. */
    public static final int CHANGES = Span.label("schedule");

    /** A thread falls behind when it has taken so many steps at which another could have run. */
    record Change(int thread, int step) {}

    private final List<Integer> order = new ArrayList<>();
    private final IntUnaryOperator placing;
    private final int[] steps = new int[MAX_THREADS];
    private final int[] fallen = new int[MAX_THREADS];
    private final long[] deferred = new long[MAX_THREADS];
    private List<Change> changes = List.of();
    private long deferrals;

    /** The steps since the last change, if they are being noted. */
    private @Nullable List<Change> later;

    /** Given how many threads there are, {@code placing} says how many of them a new one goes ahead of. */
    Schedule(IntUnaryOperator placing) {
        this.placing = placing;
    }

    void changeAt(List<Change> all) {
        changes = all;
    }

    void noteSteps() {
        later = new ArrayList<>();
    }

    /** Where one more change could lie, after all that there are. */
    List<Change> laterSteps() {
        return later == null ? List.of() : later;
    }

    /** Gives the next thread its place in the order. */
    public void addThread() {
        int count = order.size();
        order.add(count == 0 ? 0 : count - placing.applyAsInt(count), count);
    }

    /** Counts a step that a thread is about to take while another could run. */
    public void step(int thread) {
        if (later != null) {
            later.add(new Change(thread, steps[thread]));
        }
        for (int i = 0; i < changes.size(); i++) {
            if (changes.get(i).thread() == thread && changes.get(i).step() == steps[thread]) {
                fallen[thread] = i + 1;
                Arrays.fill(deferred, 0);
                if (later != null) {
                    later.clear();
                }
            }
        }
        steps[thread]++;
    }

    /** Puts a thread that spins or yields behind all others, until the next change. */
    public void defer(int thread) {
        deferred[thread] = ++deferrals;
    }

    /** The thread to run, of a set that is not empty. */
    public int choose(long threads) {
        int best = -1;
        for (int thread : order) {
            if ((threads >>> thread & 1) == 1
                    && (best < 0
                            || deferred[thread] < deferred[best]
                            || (deferred[thread] == deferred[best] && fallen[thread] < fallen[best]))) {
                best = thread;
            }
        }
        return best;
    }

    int depth() {
        return changes.size() + 1;
    }

    int threads() {
        return order.size();
    }

    int steps(int thread) {
        return steps[thread];
    }
}
