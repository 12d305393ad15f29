package com.acme;

/** Claims about ints. The first is proved, and the others each fail for one value in four billion. */
public final class Arithmetic {
    private Arithmetic() {}

    public static int twice(int x) {
        assert x + x == 2 * x;
        return x + x;
    }

    public static int magnitude(int x) {
        assert Math.abs(x) >= 0;
        return Math.abs(x);
    }

    /** Every step can be undone, so exactly one id has the reserved hash. No search by chance finds it. */
    public static int hash(int id) {
        int h = id ^ (id >>> 16);
        h *= 0x45d9f3b;
        h ^= h >>> 13;
        assert h != 0x5eed1e55 : "that hash is reserved";
        return h;
    }
}
