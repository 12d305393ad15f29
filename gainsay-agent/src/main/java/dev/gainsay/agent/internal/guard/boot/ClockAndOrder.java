package dev.gainsay.agent.internal.guard.boot;

import dev.gainsay.agent.internal.hook.JdkHook;
import dev.gainsay.agent.internal.hook.JdkHooks;
import java.time.Instant;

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

    public static JdkHooks hooks() {
        return new JdkHooks()
                .on((method, none) -> Instant.ofEpochMilli(currentTimeMillis()), JdkHook.CURRENT_INSTANT)
                .filter(real -> currentTimeMillis(), JdkHook.CURRENT_MILLIS)
                .filter(reverse -> reverse ^ (shuffle % 2), JdkHook.SET_REVERSAL)
                .filter(salt -> (salt + shuffle * 0x9E3779B9L) & 0xFFFF_FFFFL, JdkHook.SET_SALT);
    }
}
