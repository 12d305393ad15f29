package dev.gainsay.internal.schedule;

import dev.gainsay.internal.schedule.Schedule.Change;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Tape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Makes schedules by probabilistic concurrency testing (Burckhardt and others, 2010): with n threads and k steps, a random
 * order and d - 1 random changes meet a bug of depth d with a chance of at least 1 / (n k^(d-1)).
 *
 * <p>While the schedule is a try's only choice, those of the least depths come from a {@link ScheduleEnumeration} instead.
 */
final class ProbabilisticSchedules {
    private static final int MAX_STEP = 1 << 20;

    /** The depth of each random schedule in turn, if none is listed. */
    private static final int[] TURNS = {1, 2, 2, 3, 2, 3, 2, 4, 2, 3};

    private final Chance chance;
    private final long tries;

    /** The most steps that each thread has taken. */
    private final int[] longest = new int[Schedule.MAX_THREADS];

    private final long[] sampled = new long[Schedule.MAX_DEPTH + 1];

    /** Of those sampled, the ones since a shallower schedule last showed a new step. The others could not change there. */
    private final long[] informed = new long[Schedule.MAX_DEPTH + 1];

    /** Null once a try has read more than one schedule's order and changes. */
    private @Nullable ScheduleEnumeration listing;

    private boolean listed;
    private int threads;
    private long made;

    /** What is left of the order of the listed schedule that is being read, or -1. */
    private long digits = -1;

    private int ownChoices;

    ProbabilisticSchedules(long seed, long tries, int tasks) {
        this.chance = new Chance(seed);
        this.tries = Math.min(tries, 10_000);
        this.listing = new ScheduleEnumeration(tasks, chance);
    }

    Schedule read(Tape tape, int tasks) {
        tape.notePartial();
        int start = tape.size();
        listing = start == 0 ? listing : null;
        boolean fresh = tape.isInventing();
        ScheduleEnumeration.Entry entry = fresh && listing != null && isTurnOf(listing) ? listing.take() : null;
        List<Change> planned = entry != null ? entry.changes() : fresh ? randomChanges() : List.of();
        made += fresh ? 1 : 0;
        digits = entry != null ? entry.order() : -1;
        Schedule schedule = new Schedule(count -> (int) tape.decided(0, count, place(count + 1)));
        tape.open(Schedule.ORDER);
        for (int i = 0; i < tasks; i++) {
            schedule.addThread();
        }
        tape.close();
        digits = -1;
        schedule.changeAt(changes(tape, planned));
        ownChoices = tape.size() - start;
        listed = entry != null;
        if (listed) {
            schedule.noteSteps();
        }
        return schedule;
    }

    /** A depth that cannot be finished leaves a third of the tries to deeper ones. */
    private boolean isTurnOf(ScheduleEnumeration known) {
        return known.left() > 0 && (known.left() < tries - made - 1 || made % 3 != 2);
    }

    private int place(int bound) {
        if (digits < 0) {
            return chance.below(bound);
        }
        int digit = (int) (digits % bound);
        digits /= bound;
        return digit;
    }

    private List<Change> randomChanges() {
        int covered = listing == null ? 0 : listing.done() + Math.min(1, listing.left());
        int turn = TURNS[(int) (made % TURNS.length)];
        int depth = Math.min(Schedule.MAX_DEPTH, covered == 0 ? turn : covered + Math.max(1, turn - 1));
        sampled[depth]++;
        informed[depth]++;
        List<Change> changes = new ArrayList<>();
        while (changes.size() < depth - 1) {
            int thread = 0;
            int step = chance.below(steps());
            while (thread < threads - 1 && step >= longest[thread]) {
                step -= longest[thread++];
            }
            changes.add(new Change(thread, step));
        }
        return changes;
    }

    private int steps() {
        return Math.max(1, Arrays.stream(longest).sum());
    }

    private static List<Change> changes(Tape tape, List<Change> planned) {
        List<Change> changes = new ArrayList<>();
        tape.open(Schedule.CHANGES);
        for (int i = 0; tape.more(i, planned.size(), planned.size(), Schedule.MAX_DEPTH - 1); i++) {
            Change plan = i < planned.size() ? planned.get(i) : new Change(0, 0);
            changes.add(new Change((int) tape.decided(0, Schedule.MAX_THREADS - 1, plan.thread()), (int)
                    tape.decided(0, MAX_STEP, Math.min(plan.step(), MAX_STEP))));
            tape.close();
        }
        tape.close();
        return changes;
    }

    /** Learns which steps the threads took. */
    void learn(Schedule schedule) {
        if (listed && listing != null) {
            listing.learn(schedule);
        }
        threads = Math.max(threads, schedule.threads());
        for (int thread = 0; thread < schedule.threads(); thread++) {
            if (schedule.steps(thread) > longest[thread]) {
                longest[thread] = schedule.steps(thread);
                Arrays.fill(informed, schedule.depth() + 1, informed.length, 0);
            }
        }
    }

    /** Learns how many choices a try made in all. */
    void tried(int choices) {
        listing = choices == ownChoices ? listing : null;
        ownChoices = 0;
    }

    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(Locale.ROOT, "The schedules had up to %d threads and %,d steps.", threads, steps()));
        int depth = listing == null ? 0 : listing.done();
        if (listing != null && listing.isComplete()) {
            return lines.get(0) + "\n  at any depth: every schedule was tried";
        } else if (depth > 0) {
            lines.add("  depth " + (depth == 1 ? "1" : "1 to " + depth) + ": every schedule was tried");
        }
        if (listing != null && listing.taken() > 0) {
            int all = listing.taken() + listing.left();
            lines.add(line(
                    ++depth,
                    listing.taken(),
                    String.format(Locale.ROOT, "of %,d", all),
                    listing.left() / (double) all));
        }
        while (++depth <= Schedule.MAX_DEPTH) {
            if (sampled[depth] > 0) {
                double hit = 1 / (Math.max(1, threads) * Math.pow(steps(), depth - 1));
                lines.add(line(depth, sampled[depth], "at random", Math.pow(1 - hit, (double) informed[depth])));
            }
        }
        if (listing == null) {
            lines.add("These chances hold for a bug that every input can show.");
        }
        return String.join("\n", lines);
    }

    private static String line(int depth, long count, String which, double missed) {
        double percent = Math.max(1, Math.ceil(1000 * missed)) / 10;
        String bound = percent >= 100
                ? "too few to bound the chance of missing a bug of that depth"
                : String.format(Locale.ROOT, "which miss a bug of that depth with a chance of at most %.1f%%", percent);
        return String.format(Locale.ROOT, "  depth %d: %,d %s, %s", depth, count, which, bound);
    }
}
