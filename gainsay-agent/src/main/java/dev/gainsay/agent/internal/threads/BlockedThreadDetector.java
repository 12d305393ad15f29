package dev.gainsay.agent.internal.threads;

import dev.gainsay.internal.schedule.CannotSchedule;
import dev.gainsay.internal.trial.Frames;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * What the caller does while its tasks run: it looks for a thread that has the turn and is blocked for real.
 *
 * <p>That is normal at a synchronized method that is called through a type of the JDK or a method reference, since the JVM takes its monitor before any woven code runs. The thread's step
 * is then taken for it, and is the same step as if it had reached its hook.
 */
final class BlockedThreadDetector {
    private static final long OFTEN = TimeUnit.MICROSECONDS.toNanos(50);
    private static final long SELDOM = TimeUnit.MILLISECONDS.toNanos(1);
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(3);
    private static final long UNWINDING_MILLIS = 200;

    private static final long LINGERING = TimeUnit.SECONDS.toNanos(1);

    /** The threads that were looked at when a run stalled, and ended no wait. */
    private static final Set<Thread> CLEARED = Collections.newSetFromMap(new WeakHashMap<>());

    private final ScheduledRun turns;

    BlockedThreadDetector(ScheduledRun turns) {
        this.turns = turns;
    }

    void untilOver() {
        int steps = -1;
        long since = 0;
        long work = 0;
        while (!turns.over) {
            LockSupport.parkNanos(turns.monitors.any ? OFTEN : SELDOM);
            ScheduledThread running = turns.current;
            if (Thread.interrupted()) {
                turns.end(new InterruptedException("The tasks were interrupted."));
            } else if (turns.stalled) {
                linger();
                turns.end(new Deadlock(turns).error());
            } else if (running == null || standsIn(running) || steps != turns.steps) {
                steps = turns.steps;
                since = System.nanoTime();
                work = -1;
            } else if (System.nanoTime() - since > PATIENCE / 2) {
                long before = work;
                work = ManagementFactory.getThreadMXBean().getThreadCpuTime(id(running));
                since = System.nanoTime();
                if (before >= 0 && work - before < PATIENCE / 200 && mayWait(running.thread)) {
                    turns.end(stuck(running));
                }
            }
        }
        settle();
    }

    /** A thread in Java code that gets no time is starved, or stopped by a debugger. */
    private static boolean mayWait(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return thread.getState() != Thread.State.RUNNABLE || (stack.length > 0 && stack[0].isNativeMethod());
    }

    /** It is no deadlock if another thread of the user's is about to end a wait. Each gets one chance to. */
    private void linger() {
        Thread[] all = new Thread[Thread.activeCount() + 8];
        boolean suspect = false;
        for (int i = Thread.enumerate(all) - 1; i >= 0; i--) {
            if (turns.of(all[i]) == null && CLEARED.add(all[i])) {
                suspect |= isUsers(all[i].getStackTrace());
            }
        }
        for (long start = System.nanoTime(); suspect && !turns.over && System.nanoTime() - start < LINGERING; ) {
            LockSupport.parkNanos(SELDOM);
        }
        if (turns.over) {
            CLEARED.clear();
        }
    }

    /** The user's thread may be in a hook or the agent just now, so those frames say nothing. */
    private static boolean isUsers(StackTraceElement[] stack) {
        List<String> classes = Stream.of(stack)
                .map(StackTraceElement::getClassName)
                .filter(name -> !name.startsWith("dev.gainsay.agent.internal."))
                .toList();
        return classes.stream().noneMatch(Frames::isOurs) && classes.stream().anyMatch(SwitchScope::isUsers);
    }

    @SuppressWarnings("deprecation") // Its successor came with JDK 19.
    private static long id(ScheduledThread scheduled) {
        return scheduled.thread.getId();
    }

    private boolean standsIn(ScheduledThread running) {
        if (running.thread.getState() != Thread.State.BLOCKED || running.busy || running.announced) {
            return false;
        }
        int steps = turns.steps;
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(id(running));
        if (info == null || info.getThreadState() != Thread.State.BLOCKED || info.getLockInfo() == null) {
            return false;
        }
        for (Monitors.Held held : turns.monitors.all()) {
            if (held.owner != running
                    && id(held.owner) == info.getLockOwnerId()
                    && System.identityHashCode(held.monitor)
                            == info.getLockInfo().getIdentityHashCode()
                    && turns.current == running
                    && turns.steps == steps
                    && !running.busy) {
                running.forgetWaking();
                running.state = ScheduledThread.State.LOCKING;
                running.subject = held.monitor;
                running.bed = held.monitor;
                running.run = 0;
                running.forgetReads();
                running.announced = true;
                running.adrift = true;
                turns.moveOn();
                return true;
            }
        }
        return false;
    }

    private static CannotSchedule stuck(ScheduledThread running) {
        StackTraceElement[] stack = running.thread.getStackTrace();
        return new CannotSchedule("Gainsay's scheduler cannot see what " + running + " is waiting for"
                + (stack.length == 0 ? "" : " in " + SwitchScope.brief(stack[0]))
                + ", at " + SwitchScope.place(running.thread)
                + ". Keep input, output and threads that no task started out of the tasks, and make their locks anew in"
                + " each try.");
    }

    /** The next try must not meet this one's threads. Those that the JVM itself has deadlocked never end. */
    private void settle() {
        boolean failed = turns.failure != null;
        for (ScheduledThread scheduled : turns.scheduledThreads) {
            if (turns.failure instanceof CannotSchedule && scheduled.launched) {
                scheduled.thread.interrupt();
            }
        }
        try {
            for (ScheduledThread scheduled : turns.scheduledThreads) {
                if (failed && scheduled.launched) {
                    scheduled.thread.join(scheduled.announced ? 5 : UNWINDING_MILLIS);
                }
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }
}
