package dev.gainsay.reduce.internal.text;

import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/** Where each unit of a stretch of bytes starts, in about a bit for each byte: an int for each would not fit the heap. */
public final class Boundaries {
    private static final int SAMPLE_EVERY = 64;

    private final int from;
    private final BitSet starts = new BitSet();
    private final int size;
    private final int[] samples;

    /** @param end gives the end of the unit that starts at a position, which is after it and at most {@code to} */
    public Boundaries(int from, int to, IntUnaryOperator end) {
        this.from = from;
        starts.set(to - from);
        for (int at = from; at < to; at = end.applyAsInt(at)) {
            starts.set(at - from);
        }
        size = starts.cardinality() - 1;
        samples = new int[size / SAMPLE_EVERY + 1];
        for (int unit = 0, at = 0; unit <= size; unit++, at = starts.nextSetBit(at + 1)) {
            if (unit % SAMPLE_EVERY == 0) {
                samples[unit / SAMPLE_EVERY] = at;
            }
        }
    }

    public int size() {
        return size;
    }

    /** The start of a unit; for {@link #size}, the end of the last. */
    public int start(int unit) {
        int at = samples[unit / SAMPLE_EVERY];
        for (int i = 0; i < unit % SAMPLE_EVERY; i++) {
            at = starts.nextSetBit(at + 1);
        }
        return from + at;
    }
}
