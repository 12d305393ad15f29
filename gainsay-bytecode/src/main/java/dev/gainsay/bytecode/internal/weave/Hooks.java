package dev.gainsay.bytecode.internal.weave;

import java.util.function.ObjIntConsumer;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls. This class is only a pattern: {@link Boot} defines a copy in {@code java.lang}, where every
 * loader and module sees it. So it names only the JDK's types, and has no lambda or nested class.
 */
public final class Hooks {
    public static final int WAIT = 0;
    public static final int NOTIFY = 1;

    public static volatile @Nullable ObjIntConsumer<String> accesses;

    /** By the kind of event. Each is given a subject and an amount, and returns the amount if it does nothing. */
    public static volatile ToLongBiFunction<@Nullable Object, Long> @Nullable [] events;

    private Hooks() {}

    public static void access(String what, int flags) {
        ObjIntConsumer<String> listener = accesses;
        if (listener != null) {
            listener.accept(what, flags);
        }
    }

    /** A read of a known place. The flags' upper bits tell it from other places. */
    public static void read(@Nullable Object holder, int index, String what, int flags) {
        ObjIntConsumer<String> listener = accesses;
        if (listener != null) {
            listener.accept(what, (31 * (System.identityHashCode(holder) + what.hashCode()) + index) << 3 | 4 | flags);
        }
    }

    public static long on(long amount, @Nullable Object subject, int event) {
        ToLongBiFunction<@Nullable Object, Long>[] listeners = events;
        return listeners == null ? amount : listeners[event].applyAsLong(subject, amount);
    }

    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    public static void await(Object monitor, long millis) throws InterruptedException {
        if (millis < 0 || on(millis, monitor, WAIT) >= 0) {
            monitor.wait(millis);
        }
    }

    public static void await(Object monitor) throws InterruptedException {
        await(monitor, 0);
    }

    public static void await(Object monitor, long millis, int nanos) throws InterruptedException {
        await(monitor, nanos > 0 && millis >= 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
    }
}
