package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.hook.JdkHook;
import dev.gainsay.agent.internal.hook.JdkHooks;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** The one clock behind every way to read the time. It stands still unless a thread waits for it, or a scenario pauses. */
public final class SimulatedClock {
    /** After so many readings in one call, a loop must be waiting for the clock. */
    private static final int PATIENT_READINGS = 2000;

    /** Any number that is not the time of day, as in a real JVM. */
    private static final long NANO_ORIGIN = 86_400_000_000_000L;

    private static final long NANOS_PER_MILLI = 1_000_000;

    /** A hundred years, which keeps sums of nanoseconds from overflowing. */
    private static final long LONGEST = TimeUnit.DAYS.toNanos(36_500);

    private static long start = Surroundings.EMPTY.clock();
    private static long drift;
    private static volatile long elapsed;
    private static long paused;
    private static int readings;

    private SimulatedClock() {}

    static JdkHooks hook(JdkHooks hooks) {
        return hooks.on(
                        (method, none) -> Simulation.hasBegun() ? Instant.ofEpochMilli(currentTimeMillis()) : none,
                        JdkHook.CURRENT_INSTANT)
                .filter(real -> Simulation.hasBegun() ? currentTimeMillis() : real, JdkHook.CURRENT_MILLIS);
    }

    static void reset(Surroundings given) {
        start = given.clock();
        drift = given.drift() * NANOS_PER_MILLI;
        paused = 0;
        readings = 0;
        if (elapsed != 0) {
            elapsed = 0;
        }
    }

    public static long currentTimeMillis() {
        if (Simulation.isApart()) {
            return Surroundings.EMPTY.clock() + readInInitialiser() / NANOS_PER_MILLI;
        }
        return start + read() / NANOS_PER_MILLI;
    }

    public static long nanoTime() {
        return NANO_ORIGIN + (Simulation.isApart() ? readInInitialiser() : read());
    }

    private static long readInInitialiser() {
        return Math.max(0, ++readings - PATIENT_READINGS) * NANOS_PER_MILLI;
    }

    /** A waiting loop gets a millisecond at first, and then ever more, so that it soon sees any deadline. */
    private static long read() {
        Simulation.note(Aspect.CLOCK);
        if (Thread.currentThread() == Simulation.caller()) {
            int impatience = ++readings - PATIENT_READINGS;
            long step = impatience > 0 ? NANOS_PER_MILLI << Math.min(impatience / 64, 30) : drift;
            if (step > 0) {
                moveTo(after(step));
            }
        }
        return elapsed;
    }

    static void forgetReadings() {
        readings = 0;
    }

    /** The time of day, without that counting as a reading. */
    static long peek() {
        return start + elapsed / NANOS_PER_MILLI;
    }

    /** The same for {@link #nanoTime}. */
    static long peekNanos() {
        return NANO_ORIGIN + elapsed;
    }

    /** The nanoseconds since the run began. */
    static long now() {
        return elapsed;
    }

    /** What {@link #now} will be after some more. */
    static long after(long nanos) {
        return Math.min(LONGEST, elapsed + Math.min(nanos, LONGEST));
    }

    static void moveTo(long moment) {
        Simulation.note(Aspect.CLOCK);
        elapsed = moment;
    }

    /** What {@code Thread.sleep} means in an example: time passes between two calls, and no side is slow for that. */
    public static void pause(long millis) throws InterruptedException {
        long before = elapsed;
        SimulatedThreads.sleep(TimeUnit.MILLISECONDS.toNanos(millis));
        paused += elapsed - before;
    }

    static long sleptMillis() {
        return (elapsed - paused) / NANOS_PER_MILLI;
    }

    static long pausedMillis() {
        return paused / NANOS_PER_MILLI;
    }
}
