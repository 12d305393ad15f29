package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.hook.JdkHook;
import dev.gainsay.agent.internal.hook.JdkHooks;

/** The order of {@code Set.of} and {@code Map.of}, which the JDK picks anew in each JVM. Here it can be varied within one. */
public final class SetOrder {
    private static int variant;

    private SetOrder() {}

    static JdkHooks hook(JdkHooks hooks) {
        return hooks.filter(reverse -> reverse ^ (variant % 2), JdkHook.SET_REVERSAL)
                .filter(salt -> (salt + variant * 0x9E3779B9L) & 0xFFFF_FFFFL, JdkHook.SET_SALT);
    }

    public static void vary(int round) {
        variant = round;
    }
}
