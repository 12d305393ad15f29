package dev.gainsay.internal.tape;

/**
 * The distribution of integers: a base, such as a bound or an earlier value, plus a small offset.
 *
 * <p>Every base is computed and one is looked up, because a branch on a random number is mispredicted and costs more
 * than all of them together.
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

    private final long[] bases = new long[16];
    private int mood;

    private static void add(int base, int weight, int leastOffset, int greatestOffset) {
        for (int i = 0; i < weight; i++) {
            RECIPES[filled++] = (short) (((leastOffset + i % (greatestOffset - leastOffset + 1)) << 4) | base);
        }
    }

    /** A value within bounds. */
    long draw(long min, long max, Chance chance, Tape drawn) {
        long bits = chance.bits();
        int earlier = drawn.integers();
        if (earlier == FIRST_FEW) {
            mood = chance.below(8);
        }
        if (earlier < FIRST_FEW || mood < MIXED_MOODS) {
            return mixed(min, max, bits, drawn);
        } else if (mood < SMALL_MOODS) {
            long small = origin(min, max) + (bits >> (59 + (bits & 3))) + 1;
            return small >= min && small <= max ? small : chance.between(min, max);
        }
        return Chance.between(min, max, bits);
    }

    private static long origin(long min, long max) {
        return min > 0 ? min : Math.min(max, 0);
    }

    private long mixed(long min, long max, long bits, Tape drawn) {
        long roll = Chance.mix(bits);
        int width = 64 - Long.numberOfLeadingZeros((min ^ (min >> 63)) | (max ^ (max >> 63)));
        int bit = (int) (((roll >>> 48) * width) >>> 16);
        long sign = (bits & min & (roll << 20)) >> 63;
        long uniform = Chance.between(min, max, bits);
        long earlier = drawn.earlierInteger(roll >>> 16, 0);
        long another = drawn.earlierInteger(roll >>> 16, 1 + (int) ((roll >>> 32) & (roll >>> 34) & 3));
        long[] bases = this.bases;
        bases[UNIFORM] = uniform;
        bases[LEAST] = min;
        bases[GREATEST] = max;
        bases[ORIGIN] = origin(min, max);
        bases[POWER_OF_TWO] = ((1L << bit) ^ sign) - sign;
        bases[ANY_WIDTH] = bits >> (63 - bit);
        bases[EARLIER] = earlier;
        bases[SUM] = earlier + another;
        bases[DIFFERENCE] = earlier - another;
        bases[NEGATION] = -earlier;
        bases[REST_TO_GREATEST] = max - earlier;
        int recipe = RECIPES[(int) roll & (RECIPES.length - 1)];
        long value = bases[recipe & 15] + (recipe >> 4);
        return value ^ (outside(value, min, max) & (value ^ uniform));
    }

    /** All ones if the value is out of bounds, and otherwise 0: the borrow of an unsigned subtraction. */
    private static long outside(long value, long min, long max) {
        long range = max - min;
        long offset = value - min;
        return ((~range & offset) | (~(range ^ offset) & (range - offset))) >> 63;
    }
}
