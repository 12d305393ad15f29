package dev.gainsay.agent.internal.threads;

import dev.gainsay.agent.internal.threads.ScheduledThread.State;
import dev.gainsay.internal.schedule.Schedule;
import dev.gainsay.internal.tape.Chance;
import java.util.Objects;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What each thing that a thread does means to the others. Blocking is modelled here, so no thread really blocks. */
final class ThreadEventHandler {
    /** Tells woven code not to wait or park for real. */
    private static final long DONE = -1;

    /** How many steps a thread may take to unwind, before it is told again. The JDK's code is broken off last. */
    private static final int UNWINDING = 1000;

    private final ScheduledRun turns;
    private final Monitors monitors;
    private final long startNanos = System.nanoTime();
    private final long startMillis = System.currentTimeMillis();

    ThreadEventHandler(ScheduledRun turns) {
        this.turns = turns;
        this.monitors = turns.monitors;
    }

    void access(String what, int flags) {
        ScheduledThread me = turns.of(Thread.currentThread());
        if (me == null || me.busy || me.muted > 0) {
            return;
        } else if (turns.over) {
            if (turns.failure != null
                    && ++me.reads % ((flags & SwitchWriter.IN_JDK) == 0 ? UNWINDING : 100 * UNWINDING) == 0) {
                throw new ScheduledRun.Stop();
            }
            return;
        }
        me.busy = true;
        try {
            boolean contended = !me.adrift && turns.isContended(me);
            boolean matters = contended || me.adrift || turns.isRecording();
            me.stepped = false;
            if (matters && ((flags & SwitchWriter.IN_JDK) == 0 || SwitchScope.isForUser())) {
                moor(me, null);
                turns.count(me);
                if (contended || turns.isContended(me)) {
                    turns.step(me, null, !me.repeats(flags));
                    me.reads = (flags & SwitchWriter.WRITES) != 0 ? 0 : me.reads;
                    me.stepped = true;
                }
                if ((flags & SwitchWriter.IN_JDK) == 0) {
                    turns.record(me, what);
                } else {
                    turns.recordCall(me);
                }
            } else if (!matters) {
                turns.count(me);
            }
        } catch (ScheduledRun.Stop stop) {
            // It may be about to release a lock that outlives the try, so it runs on until it would block.
            me.reads = 0;
        } finally {
            me.busy = false;
        }
    }

    long on(ThreadEvent event, @Nullable Object subject, long amount) {
        ScheduledThread me = turns.of(Thread.currentThread());
        if (me == null) {
            if (wakesStrand(event, subject) && !turns.over && !turns.isCaller()) {
                turns.end(ScheduledRun.dependsOn(Thread.currentThread()));
            }
            return amount;
        } else if (me.busy) {
            return amount;
        } else if (event == ThreadEvent.ASYNC) {
            return runApart(me, subject);
        }
        me.busy = true;
        try {
            return turns.over ? afterwards(event, amount) : react(me, event, subject, amount);
        } finally {
            me.busy = me.state == State.DONE;
        }
    }

    /** As {@code CompletableFuture} does on a machine of one or two cores, so that a schedule is the same on any. */
    private long runApart(ScheduledThread me, @Nullable Object work) {
        if (me.muted > 0 || turns.over || !(work instanceof Runnable runnable)) {
            return 0;
        }
        new Thread(runnable).start();
        return 1;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean wakesStrand(ThreadEvent event, @Nullable Object subject) {
        for (ScheduledThread scheduled : turns.scheduledThreads) {
            if (event == ThreadEvent.UNPARK
                    ? scheduled.thread == subject
                    : event == ThreadEvent.NOTIFY && scheduled.state == State.WAITING && scheduled.subject == subject) {
                return true;
            }
        }
        return false;
    }

    private long afterwards(ThreadEvent event, long amount) {
        if (turns.failure == null) {
            return amount;
        }
        return switch (event) {
            case WAIT, PARK, PARK_UNTIL, SLEEP, JOIN, YIELD, LOCK, ENTER -> throw new ScheduledRun.Stop();
            case UNCAUGHT -> 1;
            default -> amount;
        };
    }

    /** A thread that ran without the turn waits for it. */
    private void moor(ScheduledThread me, @Nullable Object held) {
        if (me.adrift) {
            me.sleep(held);
            me.adrift = false;
            if (turns.failure != null) {
                throw new ScheduledRun.Stop();
            }
        }
    }

    private long react(ScheduledThread me, ThreadEvent event, @Nullable Object subject, long amount) {
        switch (event) {
            case MUTE -> me.muted++;
            case UNMUTE -> me.muted--;
            case LOCK, ENTER -> lock(me, subject, event == ThreadEvent.ENTER, amount == SwitchWriter.IN_JDK);
            case CALL -> approach(me, subject, (int) amount);
            case UNLOCK -> unlock(me, subject);
            case LEAVE -> unlock(me, me.entered.isEmpty() ? null : me.entered.remove(me.entered.size() - 1));
            case SWAPPED -> {
                if (amount == 1 && me.stepped) {
                    me.forgetReads();
                    me.reads = 0;
                }
            }
            case RANDOM -> {
                return Chance.mix(++me.random + ((long) me.id << 32)) >> 32 | 2;
            }
            default -> {
                try {
                    moor(me, null);
                } catch (ScheduledRun.Stop stop) {
                    return afterwards(event, amount);
                }
                return turns.over ? amount : withTurn(me, event, subject, amount);
            }
        }
        return amount;
    }

    private long withTurn(ScheduledThread me, ThreadEvent event, @Nullable Object subject, long amount) {
        switch (event) {
            case WAIT -> {
                return await(me, subject, amount);
            }
            case PARK, PARK_UNTIL -> {
                boolean until = event == ThreadEvent.PARK_UNTIL;
                park(me, until ? Math.max(1, nanos(amount - startMillis) - turns.clock) : amount);
                return DONE;
            }
            case SLEEP -> {
                turns.clock += Math.min(nanos(Math.max(0, amount)), TimeUnit.DAYS.toNanos(365));
                giveWay(me, State.SLEEPING);
                return Math.min(0, amount);
            }
            case JOIN -> {
                return join(me, subject, amount);
            }
            case NANOS, MILLIS -> {
                turns.clock += me.muted > 0 ? 0 : 100;
                return event == ThreadEvent.NANOS ? startNanos + turns.clock : startMillis + turns.clock / 1_000_000;
            }
            case UNCAUGHT -> {
                turns.end((Throwable) subject);
                return 1;
            }
            case NOTIFY -> signal(me, subject, amount == 1);
            case YIELD -> giveWay(me, State.READY);
            case UNPARK, INTERRUPT -> wake(subject, event == ThreadEvent.UNPARK);
            case START -> start(me, (Thread) Objects.requireNonNull(subject));
            case EXIT -> finish(me);
            default -> throw new IllegalArgumentException(event.name());
        }
        return amount;
    }

    private static long nanos(long millis) {
        return TimeUnit.MILLISECONDS.toNanos(millis);
    }

    private void lock(ScheduledThread me, @Nullable Object monitor, boolean isHeld, boolean inJdk) {
        if (monitor == null) {
            return;
        } else if (isHeld) {
            me.entered.add(monitor);
        }
        Object bed = isHeld ? monitor : null;
        boolean counts = me.muted == 0 && (!inJdk || SwitchScope.isForUser());
        if (!counts && me.adrift && !me.announced) {
            return;
        }
        moor(me, bed);
        Monitors.Held held = monitors.of(monitor);
        if (held != null && held.owner == me) {
            held.count++;
        } else if (me.announced || counts || held != null) {
            if (!me.announced) {
                me.state = State.LOCKING;
                me.subject = monitor;
                turns.count(me);
                turns.step(me, bed, true);
            }
            me.announced = false;
            me.state = State.READY;
            if (!turns.over) {
                monitors.take(monitor, me, 1);
                record(me, "locks ", monitor);
            }
        }
    }

    /** A thread that waits before a synchronized method can be unwound from a deadlock. One that the JVM blocks cannot. */
    private void approach(ScheduledThread me, @Nullable Object receiver, int method) {
        moor(me, null);
        Monitors.Held held = monitors.of(receiver);
        if (held != null && held.owner != me && Monitors.isLockedBy(held.monitor, method)) {
            block(me, State.LOCKING, receiver, 0, null);
        }
    }

    private void unlock(ScheduledThread me, @Nullable Object monitor) {
        Monitors.Held held = me.adrift ? null : monitors.of(monitor);
        if (held != null && held.owner == me && --held.count == 0) {
            monitors.drop(held);
        }
    }

    private void record(ScheduledThread me, String verb, Object subject) {
        if (turns.isRecording()) {
            turns.record(me, verb + monitors.name(subject));
        }
    }

    /** Where the real call would throw, it is left to do so. */
    private long await(ScheduledThread me, @Nullable Object monitor, long millis) {
        Monitors.Held held = monitors.of(monitor);
        if (held == null || held.owner != me || me.thread.isInterrupted()) {
            return millis;
        }
        record(me, "waits on ", held.monitor);
        monitors.drop(held);
        me.notified = false;
        block(me, State.WAITING, monitor, nanos(millis), monitor);
        if (!turns.over) {
            monitors.take(held.monitor, me, held.count);
        }
        return !me.notified && me.thread.isInterrupted() ? millis : DONE;
    }

    /** Of several waiters, {@code notify} wakes the one that the schedule would run first. */
    @SuppressWarnings("ReferenceEquality")
    private void signal(ScheduledThread me, @Nullable Object monitor, boolean all) {
        if (monitor != null && Thread.holdsLock(monitor)) {
            if (monitors.of(monitor) != null) {
                record(me, "notifies ", monitor);
            }
            long waiters = 0;
            for (ScheduledThread scheduled : turns.scheduledThreads) {
                waiters |= scheduled.state == State.WAITING && scheduled.subject == monitor ? 1L << scheduled.id : 0;
            }
            while (waiters != 0) {
                ScheduledThread waiter = turns.first(waiters);
                waiter.notified = true;
                turns.rouse(waiter);
                waiters = all ? waiters & ~(1L << waiter.id) : 0;
            }
        }
    }

    /** There is no time-out if {@code nanos} is 0. */
    private void block(ScheduledThread me, State state, @Nullable Object subject, long nanos, @Nullable Object held) {
        turns.count(me);
        me.state = state;
        me.subject = subject;
        me.deadline = nanos == 0 || nanos > Long.MAX_VALUE / 4 ? ScheduledThread.NEVER : turns.clock + nanos;
        turns.pass(me, held);
    }

    private void park(ScheduledThread me, long nanos) {
        if (!me.permit && nanos >= 0 && !me.thread.isInterrupted()) {
            turns.record(me, "parks");
            block(me, State.PARKED, LockSupport.getBlocker(me.thread), nanos, null);
        } else {
            turns.count(me);
        }
        me.permit = false;
    }

    private void wake(@Nullable Object thread, boolean unparks) {
        ScheduledThread other = turns.of(thread);
        if (other == null) {
            turns.outsider = thread instanceof Thread outsider ? outsider : turns.outsider;
        } else {
            other.permit |= unparks;
            if (!unparks || other.state == State.PARKED) {
                turns.rouse(other);
            }
        }
    }

    private void giveWay(ScheduledThread me, State state) {
        if (me.muted == 0) {
            turns.count(me);
            me.state = state;
            turns.defer(me);
            turns.pass(me, null);
        }
    }

    private void start(ScheduledThread me, Thread thread) {
        if (turns.of(thread) != null) {
            return;
        } else if (me.muted > 0
                || thread instanceof ForkJoinWorkerThread
                || turns.scheduledThreads.length == Schedule.MAX_THREADS
                || !SwitchScope.isForUser()) {
            turns.outsider = thread;
        } else {
            turns.add(thread, false);
            turns.record(me, "starts " + turns.of(thread));
        }
    }

    /** The real join follows, and is short. */
    private long join(ScheduledThread me, @Nullable Object thread, long millis) {
        ScheduledThread other = turns.of(thread);
        if (other == null || millis < 0) {
            return millis;
        } else if (other.state != State.DONE && !me.thread.isInterrupted()) {
            turns.record(me, "joins " + other);
            block(me, State.JOINING, other, nanos(millis), null);
        }
        return other.state == State.DONE ? 0 : 1;
    }

    @SuppressWarnings("ReferenceEquality")
    private void finish(ScheduledThread me) {
        me.state = State.DONE;
        for (ScheduledThread other : turns.scheduledThreads) {
            if (other.state == State.JOINING && other.subject == me) {
                turns.rouse(other);
            }
        }
        turns.moveOn();
    }
}
