package dev.gainsay.agent.internal.rewrite;

import java.lang.reflect.Array;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls. This class is only a pattern: {@link BootHooks} defines a copy in {@code java.lang}, where every
 * loader and module sees it. So it names only the JDK's types, and has no lambda or nested class.
 */
public final class Hooks {
    public static final int WAIT = 0;
    public static final int NOTIFY = 1;

    public static volatile @Nullable ObjIntConsumer<String> accesses;

    /** By the kind of event. Each is given a subject and an amount, and returns the amount if it does nothing. */
    public static volatile ToLongBiFunction<@Nullable Object, Long> @Nullable [] events;

    /** The thread whose steps are counted. Only that thread uses what follows, so no other needs to see it in time. */
    public static @Nullable Thread counted;

    public static long steps;
    public static long bytes;
    public static long limit;
    public static int muted;
    public static @Nullable Error overLimit;

    /** By the index of a {@code JdkHook}: what is given a hooked method's name and operands. */
    public static volatile @Nullable BiFunction<String, Object[], Object> @Nullable [] handlers;

    /** By the same index: what may replace a number that the JDK has read. */
    public static volatile @Nullable LongUnaryOperator @Nullable [] filters;

    private Hooks() {}

    /** Returns the operands themselves if the method is to go on, and else its result. */
    public static Object entered(Object[] operands, String method, int hook) {
        @Nullable BiFunction<String, Object[], Object>[] all = handlers;
        BiFunction<String, Object[], Object> handler = all == null ? null : all[hook];
        return handler == null ? operands : handler.apply(method, operands);
    }

    public static long filtered(long value, int hook) {
        @Nullable LongUnaryOperator[] all = filters;
        LongUnaryOperator filter = all == null ? null : all[hook];
        return filter == null ? value : filter.applyAsLong(value);
    }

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

    private static boolean counts() {
        return Thread.currentThread() == counted && muted == 0;
    }

    public static void step() {
        if (counts() && ++steps > limit && overLimit != null) {
            throw overLimit;
        }
    }

    /** The JDK's code is broken off last, since other code may share its state. */
    public static void stepInJdk() {
        if (counts() && ++steps > 2 * limit && overLimit != null) {
            throw overLimit;
        }
    }

    public static void mute(int change) {
        if (Thread.currentThread() == counted) {
            muted += change;
        }
    }

    public static void steps(int count) {
        if (counts() && count > 0) {
            steps += count;
        }
    }

    public static void allocated(int count) {
        if (counts()) {
            bytes += count;
        }
    }

    public static void made(Object array) {
        if (counts()) {
            int width = array instanceof byte[] || array instanceof boolean[]
                    ? 1
                    : array instanceof char[] || array instanceof short[]
                            ? 2
                            : array instanceof long[] || array instanceof double[] ? 8 : 4;
            bytes += 16 + (long) width * Array.getLength(array);
        }
    }

    /** A new array of arrays. */
    public static void madeAll(@Nullable Object array) {
        if (array != null && counts()) {
            made(array);
            if (array instanceof Object[] rows) {
                for (Object row : rows) {
                    madeAll(row);
                }
            }
        }
    }

    public static void copied(@Nullable Object array) {
        if (array != null && counts()) {
            steps += Array.getLength(array);
            made(array);
        }
    }

    /** The two arrays are compared up to their first difference. */
    public static void compared(byte[] one, byte[] other) {
        if (counts() && one != null && other != null) {
            for (int i = 0; i < one.length && i < other.length && one[i] == other[i]; i++) {
                steps++;
            }
        }
    }

    /** {@code found} is where a search ended, or negative if that was at its end. */
    public static void scanned(int found, int from, int end) {
        steps((found < 0 ? end : found) - from);
    }
}
