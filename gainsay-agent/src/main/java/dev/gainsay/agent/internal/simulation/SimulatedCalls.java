package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.Timer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What examined code calls in place of the JDK's methods of the same names, with the receiver first. Those are native, or
 * the JDK calls them too, for ends that are no part of the input.
 */
public final class SimulatedCalls {
    /** The JVM's own properties, which no caller sets to just anything. */
    private static final List<String> STANDARD =
            List.of("java.", "javax.", "jdk.", "sun.", "com.sun.", "user.", "os.", "file.", "line.", "path.");

    private static final AtomicLong NOTIFICATIONS = new AtomicLong();

    private SimulatedCalls() {}

    public static long currentTimeMillis() {
        return SimulatedClock.currentTimeMillis();
    }

    public static long nanoTime() {
        return SimulatedClock.nanoTime();
    }

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (millis < 0 || nanos < 0 || nanos > 999_999) {
            Thread.sleep(millis, nanos);
        }
        SimulatedThreads.sleep(
                Math.max(TimeUnit.MILLISECONDS.toNanos(millis), TimeUnit.MILLISECONDS.toNanos(millis) + nanos));
    }

    public static void sleep(Duration duration) throws InterruptedException {
        sleep(TimeUnit.NANOSECONDS, TimeUnit.NANOSECONDS.convert(duration));
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        if (unit.toNanos(amount) > 0) {
            SimulatedThreads.sleep(unit.toNanos(amount));
        }
    }

    public static void join(Thread thread) throws InterruptedException {
        join(thread, 0);
    }

    public static void join(Thread thread, long millis) throws InterruptedException {
        if (millis < 0 || Thread.currentThread() != Simulation.caller()) {
            thread.join(millis);
        } else if (thread.isAlive()) {
            await(millis, () -> !thread.isAlive(), () -> thread.join(1));
        }
    }

    public static void waitOn(Object monitor) throws InterruptedException {
        waitOn(monitor, 0);
    }

    /** Any notification ends the wait, as a spurious one may. */
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    public static void waitOn(Object monitor, long millis) throws InterruptedException {
        if (millis < 0 || Thread.currentThread() != Simulation.caller() || !Thread.holdsLock(monitor)) {
            monitor.wait(millis);
        } else {
            long before = NOTIFICATIONS.get();
            if (SimulatedThreads.exist()) {
                // A thread that only needs the monitor seems to be at rest.
                monitor.wait(1);
            }
            await(millis, () -> NOTIFICATIONS.get() != before, () -> monitor.wait(1));
        }
    }

    /** Comes before each {@code notify} and {@code notifyAll}. */
    public static void notifying() {
        NOTIFICATIONS.incrementAndGet();
    }

    private static void await(long millis, BooleanSupplier done, SimulatedThreads.RealWait wait)
            throws InterruptedException {
        SimulatedThreads.await(
                millis == 0 ? SimulatedThreads.FOREVER : SimulatedClock.after(TimeUnit.MILLISECONDS.toNanos(millis)),
                done,
                wait);
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /** Follows the making of an executor or a timer, whose threads would otherwise outlive the run. */
    public static void made(Object pool) {
        if (pool instanceof ExecutorService executor) {
            SimulatedThreads.endWithRun(executor::shutdownNow);
        } else if (pool instanceof Timer timer) {
            SimulatedThreads.endWithRun(timer::cancel);
        }
    }

    /** Comes before a call that undoes a wrapping. It is named as an {@link Aspect}. */
    public static void unwrapping(String aspect) {
        Simulation.note(Aspect.valueOf(aspect));
    }

    /** Comes before each {@code Runtime.addShutdownHook}. */
    public static void addingShutdownHook() {
        Simulation.note(Aspect.LATER_WORK);
    }

    /** The seed that a generator gets in place of the one that the code gives it. */
    public static long seed(long chosen) {
        return SimulatedRandom.varyIfTime(chosen);
    }

    public static long seed() {
        return SimulatedRandom.bits();
    }

    public static RandomGenerator getDefault() {
        return new Random();
    }

    public static @Nullable String getenv(String name) {
        return Simulation.reading(Aspect.ENV, Objects.requireNonNull(name))
                .env()
                .get(name);
    }

    public static Map<String, String> getenv() {
        return Collections.unmodifiableMap(new AbstractMap<String, String>() {
            @Override
            public @Nullable String get(Object name) {
                return getenv((String) name);
            }

            @Override
            public boolean containsKey(Object name) {
                return get(name) != null;
            }

            @Override
            public Set<Entry<String, String>> entrySet() {
                Simulation.note(Aspect.WHOLE_ENV);
                return Simulation.reading(Aspect.ENV, "").env().entrySet();
            }
        });
    }

    public static @Nullable String getProperty(String name) {
        return isVisible(name) ? System.getProperty(name) : null;
    }

    public static @Nullable String getProperty(String name, @Nullable String otherwise) {
        return isVisible(name) ? System.getProperty(name, otherwise) : otherwise;
    }

    public static @Nullable String getProperty(Properties properties, String name) {
        return isVisible(properties, name) ? properties.getProperty(name) : null;
    }

    public static @Nullable String getProperty(Properties properties, String name, @Nullable String otherwise) {
        return isVisible(properties, name) ? properties.getProperty(name, otherwise) : otherwise;
    }

    public static boolean getBoolean(String name) {
        return isVisible(name) && Boolean.getBoolean(name);
    }

    public static @Nullable Integer getInteger(String name) {
        return getInteger(name, null);
    }

    public static @Nullable Integer getInteger(String name, int otherwise) {
        return getInteger(name, Integer.valueOf(otherwise));
    }

    public static @Nullable Integer getInteger(String name, @Nullable Integer otherwise) {
        return isVisible(name) ? Integer.getInteger(name, otherwise) : otherwise;
    }

    public static @Nullable Long getLong(String name) {
        return getLong(name, null);
    }

    public static @Nullable Long getLong(String name, long otherwise) {
        return getLong(name, Long.valueOf(otherwise));
    }

    public static @Nullable Long getLong(String name, @Nullable Long otherwise) {
        return isVisible(name) ? Long.getLong(name, otherwise) : otherwise;
    }

    @SuppressWarnings("ReferenceEquality") // A copy of the system's properties is the code's own.
    private static boolean isVisible(Properties properties, String name) {
        if (properties == System.getProperties()) {
            return isVisible(name);
        } else if (properties.getClass() == Properties.class && properties.getProperty(name) == null) {
            Simulation.noteKey(name);
        }
        return true;
    }

    /** Notes that a property is read. One that was given to the run is hidden from an initialiser that outlives it. */
    private static boolean isVisible(@Nullable String name) {
        if (name == null || name.isEmpty()) {
            return true;
        }
        boolean given = Simulation.given().properties().containsKey(name);
        if (!given && (System.getProperty(name) != null || STANDARD.stream().anyMatch(name::startsWith))) {
            return true;
        }
        return Simulation.reading(Aspect.PROPERTIES, name).properties().containsKey(name) || !given;
    }
}
