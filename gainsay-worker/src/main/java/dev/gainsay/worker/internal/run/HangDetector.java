package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.simulation.SimulatedThreads;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Watches the thread that runs the code, for what the step budget cannot see: waiting, and looping inside the JDK. */
public final class HangDetector {
    private static final long POLL_MILLIS = 15;
    private static final long STUCK_NANOS = Duration.ofMillis(2200).toNanos();

    /** A thread that computes is timed by the processor that it got. This is for one that blocks in native code. */
    private static final long BLOCKED_NANOS = Duration.ofSeconds(15).toNanos();

    /** Most calls end before anyone needs to ask for processor time. */
    private static final long LONG_NANOS = Duration.ofMillis(300).toNanos();

    private final Thread watched = Thread.currentThread();
    /** Odd while the code runs. */
    private final AtomicLong beat = new AtomicLong();

    private volatile long interruptedAt = -1;

    /** A detector that runs {@code giveUp} when the thread cannot be got back. */
    public HangDetector(Runnable giveUp) {
        Thread thread = new Thread(() -> watch(giveUp), "watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    void enter() {
        beat.lazySet((beat.get() | 1) + 2);
    }

    void leave() {
        beat.lazySet((beat.get() | 1) + 1);
        Thread.interrupted();
    }

    /** Whether the code that was entered last had to be woken. */
    boolean woke() {
        return interruptedAt == beat.get();
    }

    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    public static long processorNanos(Thread thread) {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }

    private void watch(Runnable giveUp) {
        long seen = -1;
        long since = 0;
        long processorSince = -1;
        int waits = 0;
        while (true) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            long now = beat.get();
            if (now != seen || now % 2 == 0) {
                seen = now;
                since = System.nanoTime();
                processorSince = -1;
                waits = 0;
                continue;
            }
            long elapsed = System.nanoTime() - since;
            boolean waiting = watched.getState() != Thread.State.RUNNABLE && !SimulatedThreads.isAwaitingWork();
            long processor = elapsed > LONG_NANOS ? processorNanos(watched) : -1;
            processorSince = processorSince < 0 ? processor : processorSince;
            if (processor - processorSince > STUCK_NANOS || elapsed > (waiting ? STUCK_NANOS : BLOCKED_NANOS)) {
                giveUp.run();
            } else if (waiting && ++waits >= 3) {
                interruptedAt = now;
                watched.interrupt();
            }
        }
    }
}
