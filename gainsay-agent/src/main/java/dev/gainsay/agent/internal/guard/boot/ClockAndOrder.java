package dev.gainsay.agent.internal.guard.boot;

/** What a run depends on beside its input: the clock, and the order of {@code Set.of}. Here they can be held or varied. */
public final class ClockAndOrder {
    private static final long HELD_MILLIS = 1_700_000_000_000L;

    private static boolean held;
    private static long offsetMillis;
    private static int shuffle;

    private ClockAndOrder() {}

    /** Stops the clock, at the same moment on every call. */
    public static void hold() {
        held = true;
        offsetMillis = 0;
    }

    /** Lets the clock run, from a moment that depends on the round, and reorders immutable sets and maps. */
    public static void vary(int round) {
        held = false;
        offsetMillis = round * 40_271_171_717L;
        shuffle = round;
    }

    /** Moves the clock on, in place of waiting. */
    public static void skip(long millis) {
        offsetMillis += millis;
    }

    public static long currentTimeMillis() {
        return (held ? HELD_MILLIS : System.currentTimeMillis()) + offsetMillis;
    }

    public static long nanoTime() {
        return (held ? 0 : System.nanoTime()) + offsetMillis * 1_000_000;
    }

    /** Stands in for the JDK's own: the nanoseconds since the given second of the epoch, or -1 if they are too many. */
    public static long getNanoTimeAdjustment(long second) {
        long millis = currentTimeMillis() - second * 1000;
        return Math.abs(millis / 1000) > Integer.MAX_VALUE ? -1 : millis * 1_000_000;
    }

    public static boolean reverse(boolean reverse) {
        return reverse ^ (shuffle % 2 == 1);
    }

    public static long salt(long salt) {
        return (salt + shuffle * 0x9E3779B9L) & 0xFFFF_FFFFL;
    }
}
