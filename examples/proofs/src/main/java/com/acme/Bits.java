package com.acme;

/** Two definitions are a test. The annotations are this project's own, so it needs Gainsay only to be tested. */
public final class Bits {
    @interface SameAs {
        String value();
    }

    @interface Example {
        String[] args();

        String returns();
    }

    private Bits() {}

    @SameAs("slowAverage")
    @Example(
            args = {"1", "4"},
            returns = "2")
    public static int average(int a, int b) {
        return (a & b) + ((a ^ b) >> 1);
    }

    static int slowAverage(int a, int b) {
        return (int) Math.floorDiv((long) a + b, 2);
    }
}
