package dev.gainsay.internal.tape;

/**
 * The distribution of characters: mostly letters and other ASCII, some that are tricky, some that came before, and some
 * from anywhere. As in {@link Integers}, a table stands in for branches on random numbers.
 */
final class CodePoints {
    /** Characters that case mapping, normalisation, trimming or UTF-16 treat specially. */
    private static final int[] TRICKY = {
        0, '\t', '\n', '\r', 0x7F, 0x85, 0xA0, 0xDF, 0xE9, 0xFF, 0x130, 0x131, 0x1C5, 0x301, 0x3A3, 0x660, 0x2003,
        0x2028, 0x4E2D, 0xFB01, 0xFEFF, 0xFFFD, 0xFFFF, 0x10400, 0x1F600
    };

    private static final int RECENT = 32;

    /** In the table, a character that came before. */
    private static final int EARLIER = -1;

    /** In the table, plus a number of bits: any character within so many of the least. */
    private static final int WITHIN_BITS = 1 << 24;

    /** Equally likely entries, in 16 equal parts. */
    private static final int[] TABLE = new int[4096];

    static {
        int part = TABLE.length / 16;
        for (int i = 0; i < TABLE.length; i++) {
            TABLE[i] = switch (i / part) {
                case 0, 1, 2, 3 -> 'a' + early(i, 4 * part);
                case 4 -> 'A' + early(i % part, part);
                case 5, 6 -> '0' + i % 10;
                case 7 -> ' ';
                case 8 -> TRICKY[i % TRICKY.length];
                case 9, 10 -> EARLIER;
                case 11 -> WITHIN_BITS + 8 + i % 14;
                default -> ' ' + i % 95;
            };
        }
    }

    /** This trial's latest characters, in a ring. */
    private final int[] recent = new int[RECENT];

    private int count;

    /** One of 26 letters, with the first much more likely. */
    private static int early(int index, int length) {
        double fraction = (double) index / length;
        return (int) (fraction * fraction * fraction * 26);
    }

    void clear() {
        count = 0;
        recent[0] = 'a';
    }

    void note(int codePoint) {
        recent[count++ & (RECENT - 1)] = codePoint;
    }

    /** A value within bounds. */
    int draw(int min, int max, long bits) {
        int entry = TABLE[(int) bits & (TABLE.length - 1)];
        int earlier = recent[(((int) (bits >>> 12) & 0xFFFF) * Math.min(count, RECENT)) >>> 16];
        int value = entry ^ ((entry >> 31) & (entry ^ earlier));
        int isWide = (WITHIN_BITS - 1 - entry) >> 31;
        int range = Math.min(max - min + 1, (isWide & (1 << entry)) | (~isWide >>> 1));
        int any = min + (int) (((bits >>> 32) * range) >>> 32);
        int outside = ((value - min) | (max - value)) >> 31;
        return value ^ (outside & (value ^ any));
    }
}
