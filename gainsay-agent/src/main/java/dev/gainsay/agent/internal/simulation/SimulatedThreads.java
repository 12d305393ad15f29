package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.hook.JdkHook;
import dev.gainsay.agent.internal.hook.JdkHooks;
import dev.gainsay.agent.internal.probe.Probes;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads wait in simulated time. Only the thread that makes the scenario's calls moves the clock: when it waits
 * and no other can go on, it moves it to the next deadline of any. So a timeout fires only if the work would be late.
 */
public final class SimulatedThreads {
    static final long FOREVER = Long.MAX_VALUE;

    /** A periodic task would otherwise run a million times in one pause. */
    private static final int MOST_WAKINGS = 200;

    private static final long POLL_NANOS = 40_000;

    private static final long MOST_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long LEAST_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private static final Set<Thread> OTHERS = ConcurrentHashMap.newKeySet();
    private static final Set<Thread> RESTLESS = ConcurrentHashMap.newKeySet();

    /** The threads that are parked, with their deadlines. */
    private static final Map<Thread, Long> PARKED = new ConcurrentHashMap<>();

    /** Those that have been unparked. Their state still says that they wait, until they get a processor. */
    private static final Set<Thread> WOKEN = ConcurrentHashMap.newKeySet();

    /** How to end the threads and executors that this run has started. */
    private static final Queue<Runnable> ENDINGS = new ConcurrentLinkedQueue<>();

    private static volatile boolean hooked;
    private static volatile boolean awaitingWork;

    /** The real time after which a busy thread is no longer waited for. It falls while runs leave such threads. */
    private static long patienceNanos = MOST_PATIENCE_NANOS;

    /** A short wait in real time. */
    interface RealWait {
        void pass() throws InterruptedException;
    }

    private SimulatedThreads() {}

    /** These hooks take a while to install and most code needs none, so they wait for the first thread or timeout. */
    static synchronized void hook() {
        if (!hooked) {
            hooked = true;
            new JdkHooks()
                    .on(SimulatedThreads::park, JdkHook.PARK)
                    .on(SimulatedThreads::unpark, JdkHook.UNPARK)
                    .filter(
                            real -> isSimulated(Thread.currentThread()) ? SimulatedClock.peekNanos() : real,
                            JdkHook.DEADLINE_NANOS)
                    .install();
        }
    }

    /** Says that examined code is starting a thread. */
    public static void starting(Thread thread) {
        if (Simulation.isOn()) {
            hook();
            OTHERS.add(thread);
            endWithRun(thread::interrupt);
        }
    }

    /** What a static initialiser starts is for later runs too. */
    static void endWithRun(Runnable ending) {
        if (!Simulation.isApart()) {
            Simulation.touch();
            ENDINGS.add(ending);
        }
    }

    static void endRun() {
        if (!ENDINGS.isEmpty()) {
            for (Runnable ending = ENDINGS.poll(); ending != null; ending = ENDINGS.poll()) {
                ending.run();
            }
            awaitRest();
            if (RESTLESS.isEmpty()) {
                patienceNanos = Math.min(MOST_PATIENCE_NANOS, patienceNanos * 2);
            } else {
                patienceNanos = Math.max(LEAST_PATIENCE_NANOS, patienceNanos / 8);
                Probes.banish(RESTLESS);
            }
        }
        awaitingWork = false;
        WOKEN.remove(Thread.currentThread());
    }

    /** Whether the calling thread, when it last looked, waited for a thread that was at work. That is no hang. */
    public static boolean isAwaitingWork() {
        return awaitingWork;
    }

    static boolean exist() {
        return !OTHERS.isEmpty();
    }

    private static boolean isSimulated(@Nullable Object thread) {
        return thread != null && (thread == Simulation.caller() || OTHERS.contains(thread));
    }

    private static Object unpark(String method, @Nullable Object[] operands) {
        if (isSimulated(operands[0])) {
            WOKEN.add((Thread) operands[0]);
        }
        return operands;
    }

    /** The last operand is the timeout, if there is one. */
    private static @Nullable Object park(String method, @Nullable Object[] operands) throws InterruptedException {
        Thread thread = Thread.currentThread();
        if (!isSimulated(thread) || PARKED.containsKey(thread)) {
            return operands;
        }
        long deadline = method.contains("parkNanos") && operands[operands.length - 1] instanceof Long nanos
                ? SimulatedClock.after(Math.max(0, nanos))
                : FOREVER;
        await(deadline, () -> WOKEN.contains(thread), SimulatedThreads::poll);
        return null;
    }

    static void sleep(long nanos) throws InterruptedException {
        if (isSimulated(Thread.currentThread())) {
            await(SimulatedClock.after(nanos), () -> false, SimulatedThreads::poll);
        } else {
            TimeUnit.NANOSECONDS.sleep(nanos);
        }
        if (Thread.interrupted()) {
            throw new InterruptedException("sleep interrupted");
        }
    }

    /** Returns when the deadline has come, the condition holds, or the thread has been interrupted. */
    static void await(long deadline, BooleanSupplier done, RealWait wait) throws InterruptedException {
        Thread thread = Thread.currentThread();
        BooleanSupplier over = () -> done.getAsBoolean() || thread.isInterrupted() || SimulatedClock.now() >= deadline;
        PARKED.put(thread, deadline);
        try {
            if (thread == Simulation.caller()) {
                drive(deadline, over, wait);
            }
            while (!over.getAsBoolean()) {
                if (WOKEN.contains(thread) && !done.getAsBoolean()) {
                    WOKEN.remove(thread);
                } else {
                    LockSupport.park();
                }
            }
        } finally {
            if (thread == Simulation.caller()) {
                awaitingWork = false;
            }
            PARKED.remove(thread);
            WOKEN.remove(thread);
        }
    }

    private static void drive(long deadline, BooleanSupplier over, RealWait wait) throws InterruptedException {
        long since = System.nanoTime();
        for (int wakings = 0; !over.getAsBoolean(); ) {
            boolean rest = areAtRest(since);
            long next = wakings < MOST_WAKINGS ? Math.min(deadline, earliestDeadline()) : deadline;
            if (rest && next != FOREVER && !over.getAsBoolean()) {
                wakings++;
                moveTo(next);
            } else {
                wait.pass();
            }
        }
    }

    /** Waits until all work that needs no more than a few seconds of sleep has been done. The caller loses no time. */
    static void finishWork() {
        if (!exist() || PARKED.putIfAbsent(Thread.currentThread(), FOREVER) != null) {
            return;
        }
        long now = SimulatedClock.now();
        long horizon = SimulatedClock.after(TimeUnit.MILLISECONDS.toNanos(SurroundingsUse.HANGING_MILLIS));
        boolean worked = awaitRest();
        for (int wakings = 0; wakings < MOST_WAKINGS && earliestDeadline() <= horizon; wakings++) {
            moveTo(earliestDeadline());
            awaitRest();
            worked = true;
        }
        PARKED.remove(Thread.currentThread());
        if (SimulatedClock.now() != now) {
            SimulatedClock.moveTo(now);
        }
        if (worked) {
            Simulation.note(Aspect.THREADS);
        }
        if (!ENDINGS.isEmpty() && OTHERS.stream().anyMatch(SimulatedThreads::wakesLater)) {
            Simulation.note(Aspect.LATER_WORK);
        }
    }

    /** A {@code Timer} waits in real time. So does an idle worker of a fork-join pool, but only to end. */
    private static boolean wakesLater(Thread thread) {
        Long deadline = PARKED.get(thread);
        if (thread instanceof ForkJoinWorkerThread && deadline == null) {
            return false;
        }
        return deadline == null ? thread.getState() == Thread.State.TIMED_WAITING : deadline != FOREVER;
    }

    /** Says whether there was anything to wait for. */
    private static boolean awaitRest() {
        long since = System.nanoTime();
        boolean waited = false;
        while (!areAtRest(since) && !Thread.currentThread().isInterrupted()) {
            waited = true;
            poll();
        }
        return waited;
    }

    private static void poll() {
        LockSupport.parkNanos(POLL_NANOS);
    }

    private static void moveTo(long moment) {
        SimulatedClock.moveTo(Math.max(moment, SimulatedClock.now()));
        PARKED.forEach((thread, deadline) -> {
            if (deadline <= moment && thread != Thread.currentThread()) {
                LockSupport.unpark(thread);
            }
        });
    }

    private static long earliestDeadline() {
        long earliest = FOREVER;
        for (long deadline : PARKED.values()) {
            earliest = Math.min(earliest, deadline);
        }
        return earliest;
    }

    /** It looks twice, since a thread may wake one that has been looked at and then come to rest itself. */
    private static boolean areAtRest(long since) {
        for (int look = 0; look < 2; look++) {
            for (Thread thread : Set.copyOf(OTHERS)) {
                if (thread.getState() == Thread.State.TERMINATED) {
                    OTHERS.remove(thread);
                    WOKEN.remove(thread);
                    RESTLESS.remove(thread);
                } else if (!isBusy(thread)) {
                    RESTLESS.remove(thread);
                } else if (System.nanoTime() - since > patienceNanos) {
                    RESTLESS.add(thread);
                } else if (!RESTLESS.contains(thread)) {
                    awaitingWork = true;
                    return false;
                }
            }
        }
        awaitingWork = false;
        return true;
    }

    private static boolean isBusy(Thread thread) {
        Long deadline = PARKED.get(thread);
        if (deadline != null) {
            return WOKEN.contains(thread) || thread.isInterrupted() || thread.getState() == Thread.State.RUNNABLE;
        } else if (thread instanceof ForkJoinWorkerThread worker
                && (worker.getPool().hasQueuedSubmissions() || worker.getPool().getQueuedTaskCount() > 0)) {
            // A pool wakes its workers in a way that has no hook.
            return true;
        }
        return thread.getState() == Thread.State.RUNNABLE;
    }
}
