package dev.gainsay.internal.shrink;

import java.util.function.LongFunction;

/** Searches for the least magnitude that the gate accepts. Magnitudes are unsigned. */
final class MagnitudeSearch {
    /** How far past a discarded value a valid one is looked for, as under a filter for multiples of ten. */
    private static final int PAST_DISCARDS = 10;

    private final LongFunction<ShrinkGate.Reply> test;
    private int patience = 3;
    private long high;

    private MagnitudeSearch(long high, LongFunction<ShrinkGate.Reply> test) {
        this.high = high;
        this.test = test;
    }

    /** Lowers {@code current}. It costs few evaluations when the answer is tiny, or is {@code current} itself. */
    static void lower(long current, LongFunction<ShrinkGate.Reply> test) {
        MagnitudeSearch descent = new MagnitudeSearch(current, test);
        for (long small = 0; small <= 2; small++) {
            if (!descent.isBelow(small) || descent.accepts(small)) {
                return;
            }
        }
        ShrinkGate.Reply step = test.apply(current - 1);
        if (step.accepted()) {
            descent.high--;
        } else if (!step.discarded() && !descent.accepts(current >>> 1)) {
            return;
        }
        long low = 2;
        for (long probe = 16; probe != 0 && descent.isBelow(probe) && !descent.accepts(probe); probe *= probe) {
            low = probe;
        }
        descent.bisect(low);
    }

    /** Searches between {@code low}, which is refused, and {@code high}, which is the current value. */
    static void bisect(long low, long high, LongFunction<ShrinkGate.Reply> test) {
        new MagnitudeSearch(high, test).bisect(low);
    }

    private void bisect(long refused) {
        long low = refused;
        while (isBelow(low + 1)) {
            int bits = Long.numberOfLeadingZeros(low) - Long.numberOfLeadingZeros(high);
            long middle = bits > 2 ? high >>> (bits / 2) : low + ((high - low) >>> 1);
            if (!accepts(middle)) {
                low = middle;
            }
        }
    }

    private boolean isBelow(long value) {
        return Long.compareUnsigned(value, high) < 0;
    }

    private boolean accepts(long wanted) {
        int reach = patience > 0 ? PAST_DISCARDS : 1;
        for (long value = wanted; value - wanted < reach; value++) {
            if (!isBelow(value)) {
                return false;
            }
            ShrinkGate.Reply reply = test.apply(value);
            if (reply.accepted()) {
                high = value;
            }
            if (!reply.discarded()) {
                return reply.accepted();
            }
        }
        patience--;
        return false;
    }
}
