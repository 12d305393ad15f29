package dev.gainsay.agent.internal.probe;

import dev.gainsay.internal.guide.Feedback;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What instrumented code calls. On a thread that has no {@link Trace}, a probe does nothing. */
public final class Probes {
    /** Holds a thread's trace. A trace keeps its seat, since it is started and stopped for every input. */
    static final class Seat {
        final Thread thread = Thread.currentThread();

        @Nullable
        Trace trace;
    }

    private static final ThreadLocal<Seat> SEATS = ThreadLocal.withInitial(Seat::new);
    private static final int MAX_LOOKUP = 2048;

    /** The trace that was started last, which spares its thread the thread-local. A stale read only costs that. */
    private static @Nullable Trace latest;

    private static volatile Set<Thread> banished = Set.of();
    private static int turn;

    private Probes() {}

    static void enter(Trace trace) {
        latest = trace;
        trace.seat = trace.seat != null && trace.seat.thread == trace.thread ? trace.seat : SEATS.get();
        trace.seat.trace = trace;
    }

    static void leave(Trace trace) {
        if (trace.seat != null) {
            trace.seat.trace = null;
        }
        trace.thread = null;
    }

    /** The current thread's trace. */
    public static @Nullable Trace trace() {
        Trace trace = latest;
        return trace != null && trace.thread == Thread.currentThread() ? trace : SEATS.get().trace;
    }

    /** Whether the current thread is traced, and in a class's initialiser. */
    public static boolean isInitialising() {
        Trace trace = trace();
        return trace != null && trace.isInitialising();
    }

    /** Makes the given threads end at their next probe. */
    public static void banish(Collection<Thread> threads) {
        banished = new HashSet<>(threads);
    }

    public static void block(int id, int distance) {
        Trace trace = trace();
        if (trace != null) {
            trace.enterBlock(id, distance);
        } else if (banished.contains(Thread.currentThread())) {
            throw new OutOfSteps();
        }
    }

    public static void mark(int mark) {
        Trace trace = trace();
        if (trace != null) {
            trace.pass(mark);
        } else if (latest != null) {
            latest.passElsewhere(mark);
        }
    }

    public static void enterInitialiser() {
        Trace trace = trace();
        if (trace != null) {
            trace.enterInitialiser();
        }
    }

    public static void leaveInitialiser() {
        Trace trace = trace();
        if (trace != null) {
            trace.leaveInitialiser();
        }
    }

    public static void computed(long value) {
        Trace trace = trace();
        if (trace != null) {
            trace.compute(value);
        }
    }

    public static void compare(int left, int right, int site) {
        compare((long) left, (long) right, site);
    }

    public static void compare(long left, long right, int site) {
        Trace trace = trace();
        if (trace != null && trace.feedback != null) {
            trace.feedback.compared(site, left, right);
            trace.compute(left - right);
        }
    }

    public static void compare(float left, float right, int site) {
        compare((double) left, (double) right, site);
    }

    public static void compare(double left, double right, int site) {
        Trace trace = trace();
        if (trace != null && trace.feedback != null) {
            trace.feedback.compared(site, left, right);
            trace.compute(Double.doubleToLongBits(left - right));
        }
    }

    /** A switch, whose cases come as a string of two characters each, since that can be a constant. */
    public static void select(int value, String cases, int site) {
        Feedback feedback = collector();
        for (int i = 0; feedback != null && i < cases.length(); i += 2) {
            feedback.compared(site + i, value, cases.charAt(i) << 16 | cases.charAt(i + 1));
        }
    }

    /** Only the JDK's final classes are looked into, so that no probe runs the user's code. */
    public static void compare(@Nullable Object seen, @Nullable Object wanted, int site) {
        Feedback feedback = collector();
        if (feedback == null) {
            return;
        } else if (isText(seen) && isText(wanted)) {
            feedback.compared(site, String.valueOf(seen), String.valueOf(wanted));
        } else if (seen instanceof Number left && wanted instanceof Number right && isJdk(left) && isJdk(right)) {
            if (left.doubleValue() == (double) left.longValue() && right.doubleValue() == (double) right.longValue()) {
                feedback.compared(site, left.longValue(), right.longValue());
            } else {
                feedback.compared(site, left.doubleValue(), right.doubleValue());
            }
        }
    }

    /** A character was searched for in a text. */
    public static void search(@Nullable Object text, int character, int site) {
        if (collector() != null && text instanceof String string && Character.isValidCodePoint(character)) {
            compare(string, Character.toString(character), site);
            if (!string.isEmpty()) {
                compare(character, string.charAt(Math.floorMod(turn++, string.length())), site + 1);
            }
        }
    }

    public static void match(@Nullable Object text, @Nullable Object pattern, int site) {
        Feedback feedback = collector();
        if (feedback != null && isText(text) && pattern != null) {
            try {
                feedback.matched(
                        site,
                        String.valueOf(text),
                        pattern instanceof Pattern compiled ? compiled : Pattern.compile((String) pattern));
            } catch (java.util.regex.PatternSyntaxException refused) {
                // The call that follows throws this itself.
            }
        }
    }

    /** A text is about to be read with a format, which may be one for dates. */
    public static void parse(@Nullable Object text, @Nullable Object format, int site) {
        if (collector() != null) {
            compare(text, ParsableTexts.sample(format, turn++), site);
        }
    }

    /** A key was looked up in a map, collection or array: one of the keys that are there stands for the rest. */
    public static void lookUp(@Nullable Object container, @Nullable Object key, int site) {
        if (collector() == null || container == null) {
            return;
        }
        Collection<?> keys = List.of();
        if (container instanceof Object[] array) {
            keys = Arrays.asList(array);
        } else if (container instanceof Map<?, ?> map && isJdk(map)) {
            keys = map.keySet();
        } else if (container instanceof Collection<?> collection && isJdk(collection)) {
            keys = collection;
        }
        if (!keys.isEmpty()) {
            int skipped = Math.floorMod((turn++ * 0x9E3779B9) >>> 1, Math.min(keys.size(), MAX_LOOKUP));
            keys.stream().skip(skipped).limit(1).forEach(wanted -> compare(key, wanted, site));
        }
    }

    private static @Nullable Feedback collector() {
        Trace trace = trace();
        Feedback feedback = trace == null ? null : trace.feedback;
        return feedback != null && feedback.wantsOperands() ? feedback : null;
    }

    private static boolean isText(@Nullable Object value) {
        return value instanceof String || value instanceof StringBuilder || value instanceof Character;
    }

    private static boolean isJdk(Object value) {
        return value.getClass().getClassLoader() == null;
    }
}
