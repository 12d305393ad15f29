package dev.gainsay.internal.tape;

/**
 * The distribution of integers: a base, such as a bound or an earlier value, plus a small offset.
 *
 * <p>Several bases are computed and one is looked up, because a branch on a random number is mispredicted and costs more
 * than they do together.
 *
 * <p>After its first few integers, an input may keep to small ones or to uniform ones. A long list of the one sort is
 * otherwise never seen.
 */
final class Integers {
    private static final int UNIFORM = 0;
    private static final int LEAST = 1;
    private static final int GREATEST = 2;
    private static final int ORIGIN = 3;
    private static final int POWER_OF_TWO = 4;
    private static final int ANY_WIDTH = 5;
    private static final int EARLIER = 6;
    private static final int SUM = 7;
    private static final int DIFFERENCE = 8;
    private static final int NEGATION = 9;
    private static final int REST_TO_GREATEST = 10;

    /** Equally likely recipes, each an offset above four bits of base. Those that are left 0 are uniform. */
    private static final short[] RECIPES = new short[1024];

    private static int filled;

    static {
        add(LEAST, 40, 0, 0);
        add(LEAST, 16, 1, 2);
        add(GREATEST, 40, 0, 0);
        add(GREATEST, 16, -2, -1);
        add(ORIGIN, 160, -1, 3);
        add(ORIGIN, 123, -16, 24);
        add(POWER_OF_TWO, 66, -1, 1);
        add(ANY_WIDTH, 160, 0, 0);
        add(EARLIER, 54, 0, 0);
        add(EARLIER, 18, -1, 1);
        add(EARLIER, 51, -8, 8);
        add(SUM, 30, 0, 0);
        add(SUM, 17, -8, 8);
        add(DIFFERENCE, 10, 0, 0);
        add(DIFFERENCE, 3, -1, 1);
        add(NEGATION, 10, 0, 0);
        add(NEGATION, 3, -1, 1);
        add(REST_TO_GREATEST, 14, 0, 0);
        add(REST_TO_GREATEST, 17, -8, 8);
    }

    /** How many integers of an input are always of mixed sorts. */
    private static final int FIRST_FEW = 4;

    // An input's mood is one of 8: below the first of these it stays mixed, and below the second it keeps to small
    // ones.
    private static final int MIXED_MOODS = 2;
    private static final int SMALL_MOODS = 5;

    private static final int RECENT = 64;

    /** The high half of a product with this is as good as independent of a random factor's high bits. */
    private static final long SCRAMBLE = 0xD1342543DE82EF95L;

    private final long[] bases = new long[16];

    /** How many bits the magnitudes within the latest range take. */
    private int width;

    private int mood;

    /** This trial's latest integers, in a ring, and how many it has read. */
    private final long[] recent = new long[RECENT];

    private int count;

    private static void add(int base, int weight, int leastOffset, int greatestOffset) {
        for (int i = 0; i < weight; i++) {
            RECIPES[filled++] = (short) (((leastOffset + i % (greatestOffset - leastOffset + 1)) << 4) | base);
        }
    }

    void clear() {
        count = 0;
        mood = 0;
        recent[0] = 0;
    }

    void note(long value) {
        recent[count++ & (RECENT - 1)] = value;
    }

    /**
     * One of the latest integers, or 0 if there is none. The low 16 bits choose it, and then it is so many places further
     * on, round to the first.
     */
    long earlier(long bits, int further) {
        int known = Math.min(count, RECENT);
        int index = ((((int) bits & 0xFFFF) * known) >>> 16) + further;
        return recent[index & ((index - known) >> 31) & (RECENT - 1)];
    }

    /** Whether the rest of this input keeps to small or to uniform integers, which lean on no earlier ones. */
    boolean isSettled() {
        return mood >= MIXED_MOODS;
    }

    /** A value within bounds. */
    long draw(long min, long max, Chance chance) {
        if (count == FIRST_FEW && !isSettled()) {
            mood = chance.below(8);
        }
        return isSettled() ? settled(min, max, chance.bits()) : mixed(min, max, chance.bits());
    }

    long settled(long min, long max, long bits) {
        return mood < SMALL_MOODS ? small(min, max, bits) : Chance.between(min, max, bits);
    }

    /** Fills part of an array. The tests of the mood are left out of the loops, and one random long serves two values. */
    void fill(int[] values, int from, int to, int min, int max, Chance chance) {
        int i = from;
        for (; i < to && (!isSettled() || (to - i) % 2 == 1); i++) {
            values[i] = (int) draw(min, max, chance);
            note(values[i]);
        }
        long range = (long) max - min + 1;
        for (; i < to && mood < SMALL_MOODS; i += 2) {
            long bits = chance.bits();
            values[i] = (int) small(min, max, bits);
            values[i + 1] = (int) small(min, max, Long.rotateLeft(bits, 32));
        }
        for (; i < to; i += 2) {
            long bits = chance.bits();
            values[i] = min + (int) (((bits >>> 32) * range) >>> 32);
            values[i + 1] = min + (int) (((bits & 0xFFFF_FFFFL) * range) >>> 32);
        }
    }

    private static long small(long min, long max, long bits) {
        long small = origin(min, max) + (bits >> (59 + (bits & 3))) + 1;
        return small >= min && small <= max ? small : Chance.between(min, max, bits << 5);
    }

    private static long origin(long min, long max) {
        return min > 0 ? min : Math.min(max, 0);
    }

    private long mixed(long min, long max, long bits) {
        if (min != bases[LEAST] || max != bases[GREATEST]) {
            setRange(min, max);
        }
        long roll = bits * SCRAMBLE;
        int recipe = RECIPES[(int) (roll >>> 54)];
        int base = recipe & 15;
        long uniform = Chance.between(min, max, bits);
        long[] bases = this.bases;
        if (base < EARLIER) {
            int bit = (((int) (roll >>> 32) & 0xFFFF) * width) >>> 16;
            long sign = (bits & min & (roll << 12)) >> 63;
            bases[UNIFORM] = uniform;
            bases[POWER_OF_TWO] = ((1L << bit) ^ sign) - sign;
            bases[ANY_WIDTH] = bits >> (63 - bit);
        } else {
            relate(max, roll >>> 32);
        }
        long value = bases[base] + (recipe >> 4);
        return value >= min && value <= max ? value : uniform;
    }

    private void setRange(long min, long max) {
        bases[LEAST] = min;
        bases[GREATEST] = max;
        bases[ORIGIN] = origin(min, max);
        width = 64 - Long.numberOfLeadingZeros((min ^ (min >> 63)) | (max ^ (max >> 63)));
    }

    private void relate(long max, long roll) {
        long earlier = earlier(roll, 0);
        long another = earlier(roll, 1 + (int) ((roll >>> 16) & (roll >>> 18) & 3));
        bases[EARLIER] = earlier;
        bases[SUM] = earlier + another;
        bases[DIFFERENCE] = earlier - another;
        bases[NEGATION] = -earlier;
        bases[REST_TO_GREATEST] = max - earlier;
    }
}
