package dev.gainsay.agent.internal.threads;

import dev.gainsay.agent.internal.threads.ScheduledThread.State;
import dev.gainsay.internal.schedule.CannotSchedule;
import dev.gainsay.internal.schedule.Schedule;
import dev.gainsay.internal.schedule.Timeline;
import dev.gainsay.internal.trial.Contradiction;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One run of some tasks: whose turn it is, and who is next. The thread that has the turn makes that choice itself. */
final class ScheduledRun {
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
    volatile ScheduledThread[] scheduledThreads = {};
    volatile @Nullable ScheduledThread current;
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

    ScheduledRun(Schedule schedule, @Nullable Timeline timeline) {
        this.schedule = schedule;
        this.timeline = timeline;
    }

    void add(Thread thread, boolean isTask) {
        ScheduledThread[] all = Arrays.copyOf(scheduledThreads, scheduledThreads.length + 1);
        all[all.length - 1] = new ScheduledThread(all.length - 1, thread, isTask);
        if (!isTask) {
            schedule.addThread();
        }
        scheduledThreads = all;
    }

    @Nullable
    ScheduledThread of(@Nullable Object thread) {
        for (ScheduledThread scheduled : scheduledThreads) {
            if (scheduled.thread == thread) {
                return scheduled;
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

    void record(ScheduledThread scheduled, String what) {
        if (timeline != null && !over && steps < MAX_RECORDED) {
            String place = SwitchScope.place(scheduled.thread);
            timeline.add(scheduled.id, place.isEmpty() ? what : place + " " + what);
        }
    }

    /** A step inside the JDK shows as the call that it is part of, once for each turn that the call lasts. */
    void recordCall(ScheduledThread scheduled) {
        if (timeline != null && !over && steps < MAX_RECORDED) {
            timeline.addUnlessLast(scheduled.id, SwitchScope.place(scheduled.thread));
        }
    }

    /** Counts what may be a step, and ends a run that has too many. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the thread that has the turn writes it.
    void count(ScheduledThread scheduled) {
        if (++steps > MAX_STEPS) {
            end(new Contradiction(
                    "endless",
                    "The tasks did not end within 1,000,000 steps: " + scheduled + " is still running at "
                            + SwitchScope.place(scheduled.thread) + ".",
                    null));
            throw new Stop();
        }
    }

    /** Whether a step of this thread's could be followed by one of another's. */
    boolean isContended(ScheduledThread me) {
        for (ScheduledThread other : scheduledThreads) {
            if (other != me && (canRun(other) || other.deadline != ScheduledThread.NEVER)) {
                return true;
            }
        }
        return false;
    }

    private boolean canRun(ScheduledThread scheduled) {
        return switch (scheduled.state) {
            case READY, SLEEPING -> true;
            case LOCKING -> monitors.of(scheduled.subject) == null;
            default -> false;
        };
    }

    /** A step at which the thread may be switched. It may really hold a monitor that it is not yet meant to. */
    void step(ScheduledThread me, @Nullable Object held, boolean isNew) {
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
    void defer(ScheduledThread me) {
        me.reads = 0;
        me.run = 0;
        schedule.defer(me.id);
        clock += 10_000;
        for (ScheduledThread scheduled : scheduledThreads) {
            if (scheduled.deadline <= clock) {
                rouse(scheduled);
            }
        }
        if (Arrays.stream(scheduledThreads).noneMatch(other -> other != me && canRun(other))) {
            clock += 10_000_000;
        }
    }

    /** Gives the turn to whoever is next, and returns when it is this thread's again. */
    void pass(ScheduledThread me, @Nullable Object held) {
        ScheduledThread next = choose();
        if (next != me) {
            me.bed = held;
            me.run = 0;
            me.forgetReads();
            give(next);
            me.sleep(held);
        }
        me.state = State.READY;
        me.deadline = ScheduledThread.NEVER;
        if (over && failure != null) {
            throw new Stop();
        }
    }

    /** Gives the turn away for a thread that does not wait for it here, or at the start. */
    void moveOn() {
        give(choose());
    }

    private void give(@Nullable ScheduledThread next) {
        if (next != null) {
            current = next;
            next.wake();
        }
    }

    /** Null when the run is over or stalled. A time-out happens only when no thread can run. */
    private @Nullable ScheduledThread choose() {
        while (!over) {
            long able = 0;
            boolean tasksLeft = false;
            boolean othersLeft = false;
            ScheduledThread soonest = null;
            for (ScheduledThread scheduled : scheduledThreads) {
                able |= canRun(scheduled) ? 1L << scheduled.id : 0;
                tasksLeft |= scheduled.isTask && scheduled.state != State.DONE;
                othersLeft |= canRun(scheduled) && scheduled.state != State.SLEEPING && !scheduled.thread.isDaemon();
                if (scheduled.deadline < (soonest == null ? ScheduledThread.NEVER : soonest.deadline)) {
                    soonest = scheduled;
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

    ScheduledThread first(long ids) {
        return scheduledThreads[schedule.choose(ids)];
    }

    static CannotSchedule dependsOn(Thread outsider) {
        return new CannotSchedule("A task waits for the thread \"" + outsider.getName()
                + "\", which Gainsay does not schedule. Start that thread, or make its executor, inside a task;"
                + " a ForkJoinPool and virtual threads cannot be scheduled.");
    }

    /** Ends a thread's wait. One that waited on a monitor still needs that. */
    void rouse(ScheduledThread scheduled) {
        scheduled.deadline = ScheduledThread.NEVER;
        switch (scheduled.state) {
            case WAITING -> scheduled.state = State.LOCKING;
            case PARKED, JOINING -> scheduled.state = State.READY;
            default -> {}
        }
    }

    /** After a failure the threads unwind. After a pass, those that the tasks started go on by themselves. */
    synchronized void end(@Nullable Throwable thrown) {
        if (!over) {
            failure = thrown;
            over = true;
            for (ScheduledThread scheduled : scheduledThreads) {
                scheduled.nudge();
            }
            LockSupport.unpark(caller);
        }
    }
}
