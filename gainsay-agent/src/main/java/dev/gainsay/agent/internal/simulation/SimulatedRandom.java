package dev.gainsay.agent.internal.simulation;

import dev.gainsay.agent.internal.hook.JdkHook;
import dev.gainsay.agent.internal.hook.JdkHooks;
import dev.gainsay.agent.internal.rewrite.BootHooks;
import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.internal.tape.Chance;
import java.lang.reflect.Field;
import java.security.SecureRandom;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The one sequence of bits behind every source of randomness that has not been given a seed. */
final class SimulatedRandom {
    /** A {@code Random} without a seed gets this one, and is known by it, since its own sequence never moves on. */
    private static final long UNSEEDED = 0x6A09_E667_F3BCL;

    private static final long UNSEEDED_STATE = UNSEEDED ^ 0x5DEECE66DL;
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    /** How far an {@code int} that is mixed into a reading of the clock can take it. */
    private static final long NEAR = 1L << 32;

    private static long ofRun;
    private static long ofInitialisers;

    private static final class Fields {
        static final Field SEED = BootHooks.open(Random.class, "seed");
    }

    private SimulatedRandom() {}

    static JdkHooks hook(JdkHooks hooks) {
        return hooks.on((method, none) -> Simulation.hasBegun() ? UNSEEDED : none, JdkHook.RANDOM_SEED)
                .filter(real -> Simulation.hasBegun() ? 0 : real, JdkHook.RANDOM_SEED_NANOS)
                .on(SimulatedRandom::next, JdkHook.RANDOM_BITS)
                .on((method, operands) -> Simulation.hasBegun() ? bits() : operands, JdkHook.THREAD_LOCAL_BITS)
                .on(SimulatedRandom::secureBytes, JdkHook.SECURE_BYTES);
    }

    static void reset(long seed, long initialiserSeed) {
        ofRun = seed << 32;
        ofInitialisers = ~initialiserSeed << 32;
    }

    static long bits() {
        boolean initialising = Simulation.isInitialising();
        if (!initialising || !Simulation.isApart()) {
            Simulation.note(Aspect.RANDOM);
        }
        synchronized (SimulatedRandom.class) {
            return Chance.mix(GOLDEN * (initialising ? ++ofInitialisers : ++ofRun));
        }
    }

    /**
     * Code that seeds a generator with the time wants any numbers, so they vary with the run's seed, though the clock
     * stands still. Equal seeds still give equal numbers, and seed 0 gives those of a real JVM.
     */
    static long varyIfTime(long seed) {
        boolean isTime = isNear(seed, SimulatedClock.peek()) || isNear(seed, SimulatedClock.peekNanos());
        if (!isTime || !Simulation.isOn() || Simulation.isApart()) {
            return seed;
        }
        Simulation.note(Aspect.RANDOM);
        return seed ^ (GOLDEN * Simulation.given().seed());
    }

    /** A small seed is a constant, even if the clock is at 1970. */
    private static boolean isNear(long seed, long reading) {
        return seed > NEAR && seed > reading - NEAR && seed < reading + NEAR;
    }

    private static Object next(String method, @Nullable Object[] operands) throws IllegalAccessException {
        return Fields.SEED.get(operands[0]) instanceof AtomicLong state
                        && state.get() == UNSEEDED_STATE
                        && operands[1] instanceof Integer count
                ? (Object) (int) (bits() >>> (Long.SIZE - count))
                : operands;
    }

    /** Code that seeds SHA1PRNG counts on the bytes that follow from that. */
    private static @Nullable Object secureBytes(String method, @Nullable Object[] operands) {
        if (!Simulation.hasBegun()
                || (operands[0] instanceof SecureRandom source
                        && source.getAlgorithm().equals("SHA1PRNG"))) {
            return operands;
        }
        byte[] bytes = operands[1] instanceof Integer count ? new byte[count] : (byte[]) operands[1];
        long bits = 0;
        for (int i = 0; i < Objects.requireNonNull(bytes).length; i++) {
            bits = i % Long.BYTES == 0 ? bits() : bits >>> Byte.SIZE;
            bytes[i] = (byte) bits;
        }
        return bytes;
    }
}
