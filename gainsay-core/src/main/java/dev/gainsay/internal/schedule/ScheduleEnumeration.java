package dev.gainsay.internal.schedule;

import dev.gainsay.internal.schedule.Schedule.Change;
import dev.gainsay.internal.tape.Chance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Goes through the schedules of the same tasks depth by depth, each depth in a random order. A schedule of the next depth
 * is one of this depth with one more change, at a step that was seen to follow its last.
 */
final class ScheduleEnumeration {
    /** A depth with more schedules is not listed. */
    private static final int MOST = 100_000;

    /** The order is a number whose digits place the threads. */
    record Entry(long order, List<Change> changes) {}

    private final Chance chance;
    private List<Entry> current = new ArrayList<>();
    private List<Entry> deeper = new ArrayList<>();
    private int taken;
    private int done;

    ScheduleEnumeration(int tasks, Chance chance) {
        this.chance = chance;
        long orders = 1;
        for (int i = 2; i <= tasks && orders <= MOST; i++) {
            orders *= i;
        }
        for (int order = 0; order < orders && orders <= MOST; order++) {
            current.add(new Entry(order, List.of()));
        }
    }

    /** Every schedule up to this depth has been tried. */
    int done() {
        return done;
    }

    /** How many schedules of the next depth have been tried. */
    int taken() {
        return taken;
    }

    /** How many have not. It is 0 when nothing more is listed. */
    int left() {
        return current.size() - taken;
    }

    /** Whether no schedule has room for another change. */
    boolean isComplete() {
        return done > 0 && current.isEmpty() && deeper.isEmpty();
    }

    Entry take() {
        Collections.swap(current, taken, taken + (done == 0 && taken == 0 ? 0 : chance.below(left())));
        return current.get(taken++);
    }

    /** Learns what came of the schedule that was taken last. */
    void learn(Schedule schedule) {
        Entry parent = current.get(taken - 1);
        int count = parent.changes().size();
        for (Change step : schedule.laterSteps()) {
            // Of two threads, one that falls but stays ahead of the other has not been switched.
            for (int rank = schedule.threads() == 2 ? count : 0; rank <= count && deeper.size() <= MOST; rank++) {
                List<Change> changes = new ArrayList<>(parent.changes());
                changes.add(rank, step);
                deeper.add(new Entry(parent.order(), changes));
            }
        }
        if (left() == 0) {
            boolean goesOn = ++done < Schedule.MAX_DEPTH && deeper.size() <= MOST;
            current = goesOn ? deeper : List.of();
            deeper = goesOn ? new ArrayList<>() : deeper;
            taken = 0;
        }
    }
}
