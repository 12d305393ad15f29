package dev.gainsay.internal.tape;

import java.util.List;

/** A seeded source of random numbers (SplitMix64) for one thread. */
public final class Chance {
    private static final long STEP = 0x9E3779B97F4A7C15L;

    private long state;

    /** Made one draw ahead, so that a branch on it need not wait for the multiplications. */
    private long next;

    public Chance(long seed) {
        state = mix(seed) + STEP;
        next = mix(state);
    }

    /** Scrambles all 64 bits. */
    public static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    public long bits() {
        long bits = next;
        state += STEP;
        next = mix(state);
        return bits;
    }

    /** From 0 up to {@code bound}, which is positive. */
    public int below(int bound) {
        return (int) (((bits() >>> 32) * bound) >>> 32);
    }

    /** Below {@code bound}, with the lower numbers much more likely. */
    public int early(int bound) {
        double fraction = fraction();
        return (int) (fraction * fraction * fraction * bound);
    }

    public boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    /** From 0 up to 1. */
    public double fraction() {
        return (bits() >>> 11) * 0x1p-53;
    }

    /** Uniform from {@code min} to {@code max}, both included. */
    public long between(long min, long max) {
        return between(min, max, bits());
    }

    static long between(long min, long max, long bits) {
        long count = max - min + 1;
        // The high half of the unsigned product, which needs no division.
        return count == 0
                ? bits
                : min + Math.multiplyHigh(bits, count) + ((bits >> 63) & count) + ((count >> 63) & bits);
    }

    public <T> T among(List<T> items) {
        return items.get(below(items.size()));
    }
}
