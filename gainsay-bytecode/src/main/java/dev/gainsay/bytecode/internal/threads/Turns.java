package dev.gainsay.bytecode.internal.threads;

import dev.gainsay.bytecode.internal.threads.Strand.State;
import dev.gainsay.internal.schedule.Schedule;
import dev.gainsay.internal.schedule.Timeline;
import dev.gainsay.internal.schedule.Unscheduled;
import dev.gainsay.internal.trial.Contradiction;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One run of some tasks: whose turn it is, and who is next. The thread that has the turn makes that choice itself. */
final class Turns {
    /** Unwinds a thread when its run has failed. As an assertion's failure, it is no command's answer. */
    static final class Stop extends AssertionError {
        private static final long serialVersionUID = 1L;

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    /** A thread that takes so many steps without writing, or so many in a row, is taken to wait for another. */
    private static final int SPIN_READS = 100;

    private static final int SPIN_STEPS = 2000;
    private static final int MAX_STEPS = 1_000_000;
    private static final int MAX_RECORDED = 20_000;

    final Monitors monitors = new Monitors();
    volatile Strand[] strands = {};
    volatile @Nullable Strand current;
    volatile boolean over;
    volatile @Nullable Throwable failure;

    /** A thread that is not in the schedule, which one that is has woken or started. */
    volatile @Nullable Thread outsider;

    volatile int steps;

    /** No thread can run. The caller decides whether that is a deadlock. */
    volatile boolean stalled;

    /** The time that the tasks see, in nanoseconds from their start. */
    long clock;

    private final Schedule schedule;
    private final @Nullable Timeline timeline;
    private final Thread caller = Thread.currentThread();

    Turns(Schedule schedule, @Nullable Timeline timeline) {
        this.schedule = schedule;
        this.timeline = timeline;
    }

    void add(Thread thread, boolean isTask) {
        Strand[] all = Arrays.copyOf(strands, strands.length + 1);
        all[all.length - 1] = new Strand(all.length - 1, thread, isTask);
        if (!isTask) {
            schedule.addThread();
        }
        strands = all;
    }

    @Nullable
    Strand of(@Nullable Object thread) {
        for (Strand strand : strands) {
            if (strand.thread == thread) {
                return strand;
            }
        }
        return null;
    }

    boolean isCaller() {
        return Thread.currentThread() == caller;
    }

    boolean isRecording() {
        return timeline != null;
    }

    void record(Strand strand, String what) {
        if (timeline != null && !over && steps < MAX_RECORDED) {
            String place = Territory.place(strand.thread);
            timeline.add(strand.id, place.isEmpty() ? what : place + " " + what);
        }
    }

    /** Counts what may be a step, and ends a run that has too many. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the thread that has the turn writes it.
    void count(Strand strand) {
        if (++steps > MAX_STEPS) {
            end(new Contradiction(
                    "endless",
                    "The tasks did not end within 1,000,000 steps: " + strand + " is still running at "
                            + Territory.place(strand.thread) + ".",
                    null));
            throw new Stop();
        }
    }

    /** Whether a step of this thread's could be followed by one of another's. */
    boolean isContended(Strand me) {
        for (Strand other : strands) {
            if (other != me && (canRun(other) || other.deadline != Strand.NEVER)) {
                return true;
            }
        }
        return false;
    }

    private boolean canRun(Strand strand) {
        return switch (strand.state) {
            case READY, SLEEPING -> true;
            case LOCKING -> monitors.of(strand.subject) == null;
            default -> false;
        };
    }

    /** A step at which the thread may be switched. It may really hold a monitor that it is not yet meant to. */
    void step(Strand me, @Nullable Object held, boolean isNew) {
        if (canRun(me) && isContended(me)) {
            if (isNew) {
                schedule.step(me.id);
            }
            if (++me.reads > SPIN_READS || ++me.run > SPIN_STEPS) {
                defer(me);
            }
        }
        pass(me, held);
    }

    /** Lets the others go first. If none can, time passes. */
    void defer(Strand me) {
        me.reads = 0;
        me.run = 0;
        schedule.defer(me.id);
        clock += 10_000;
        for (Strand strand : strands) {
            if (strand.deadline <= clock) {
                rouse(strand);
            }
        }
        if (Arrays.stream(strands).noneMatch(other -> other != me && canRun(other))) {
            clock += 10_000_000;
        }
    }

    /** Gives the turn to whoever is next, and returns when it is this thread's again. */
    void pass(Strand me, @Nullable Object held) {
        Strand next = choose();
        if (next != me) {
            me.bed = held;
            me.run = 0;
            me.forgetReads();
            give(next);
            me.sleep(held);
        }
        me.state = State.READY;
        me.deadline = Strand.NEVER;
        if (over && failure != null) {
            throw new Stop();
        }
    }

    /** Gives the turn away for a thread that does not wait for it here, or at the start. */
    void moveOn() {
        give(choose());
    }

    private void give(@Nullable Strand next) {
        if (next != null) {
            current = next;
            next.wake();
        }
    }

    /** Null when the run is over or stalled. A time-out happens only when no thread can run. */
    private @Nullable Strand choose() {
        while (!over) {
            long able = 0;
            boolean tasksLeft = false;
            boolean othersLeft = false;
            Strand soonest = null;
            for (Strand strand : strands) {
                able |= canRun(strand) ? 1L << strand.id : 0;
                tasksLeft |= strand.isTask && strand.state != State.DONE;
                othersLeft |= canRun(strand) && strand.state != State.SLEEPING && !strand.thread.isDaemon();
                if (strand.deadline < (soonest == null ? Strand.NEVER : soonest.deadline)) {
                    soonest = strand;
                }
            }
            if (!tasksLeft && !othersLeft) {
                end(null);
            } else if (able != 0) {
                return first(able);
            } else if (outsider != null) {
                end(dependsOn(outsider));
            } else if (soonest != null) {
                clock = Math.max(clock, soonest.deadline);
                rouse(soonest);
            } else {
                stalled = true;
                LockSupport.unpark(caller);
                break;
            }
        }
        return null;
    }

    Strand first(long ids) {
        return strands[schedule.choose(ids)];
    }

    static Unscheduled dependsOn(Thread outsider) {
        return new Unscheduled("A task waits for the thread \"" + outsider.getName()
                + "\", which Gainsay does not schedule. Start that thread, or make its executor, inside a task;"
                + " a ForkJoinPool and virtual threads cannot be scheduled.");
    }

    /** Ends a thread's wait. One that waited on a monitor still needs that. */
    void rouse(Strand strand) {
        strand.deadline = Strand.NEVER;
        switch (strand.state) {
            case WAITING -> strand.state = State.LOCKING;
            case PARKED, JOINING -> strand.state = State.READY;
            default -> {}
        }
    }

    /** After a failure the threads unwind. After a pass, those that the tasks started go on by themselves. */
    synchronized void end(@Nullable Throwable thrown) {
        if (!over) {
            failure = thrown;
            over = true;
            for (Strand strand : strands) {
                strand.nudge();
            }
            LockSupport.unpark(caller);
        }
    }
}
