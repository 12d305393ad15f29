package dev.gainsay.internal.search;

/** The Wilson score interval, and what it says of a required share. */
public record WilsonInterval(double z) {
    /** A share that is within this factor of the required one is good enough, so that every test ends. */
    private static final double TOLERANCE = 0.9;

    /** The interval that is wrong once in so many times. */
    public static WilsonInterval atCertainty(double certainty) {
        double low = 0;
        double high = 30;
        for (int i = 0; i < 50; i++) {
            double middle = (low + high) / 2;
            if (2 * normalTail(middle) > 1 / certainty) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return new WilsonInterval(high);
    }

    /** Laplace's continued fraction. */
    private static double normalTail(double z) {
        double fraction = z;
        for (int k = 200; k > 0; k--) {
            fraction = z + k / fraction;
        }
        return Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) / fraction;
    }

    public boolean isMet(long hits, long trials, double share) {
        return Math.max(0, end(hits, trials, -1)) >= TOLERANCE * share;
    }

    public boolean isMissed(long hits, long trials, double share) {
        return hits < trials && end(hits, trials, 1) < share;
    }

    private double end(long hits, long trials, int side) {
        double spread = z * Math.sqrt((double) hits * (trials - hits) / trials + z * z / 4);
        return (hits + z * z / 2 + side * spread) / (trials + z * z);
    }
}
