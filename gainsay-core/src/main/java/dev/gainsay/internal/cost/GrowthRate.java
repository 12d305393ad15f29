package dev.gainsay.internal.cost;

import java.util.function.DoubleUnaryOperator;

/** The public {@code Growth}, name for name. */
public enum GrowthRate {
    CONSTANT("1", n -> 1),
    LOG_N("log n", GrowthRate::log),
    N("n", n -> n),
    N_LOG_N("n log n", n -> n * log(n)),
    N_SQUARED("n^2", n -> n * n),
    N_CUBED("n^3", n -> n * n * n),
    UNBOUNDED("more than n^3", n -> Double.NaN);

    /** A rate is judged by so many sizes, each twice the last. */
    public static final int SIZES = 4;

    private static final double SLACK = 1.2;
    private static final double SLACK_PER_DOUBLING = 1.02;

    private final String text;

    @SuppressWarnings("ImmutableEnumChecker") // It is a pure function.
    private final DoubleUnaryOperator function;

    GrowthRate(String text, DoubleUnaryOperator function) {
        this.text = text;
        this.function = function;
    }

    private static double log(double n) {
        return Math.max(1, Math.log(n) / Math.log(2));
    }

    /** The least rate that the costs do not outgrow. The last is that of the given size, and each before of half the next. */
    public static GrowthRate of(int size, long... costs) {
        for (GrowthRate rate : values()) {
            if (!rate.isOutgrown(size, costs)) {
                return rate;
            }
        }
        return UNBOUNDED;
    }

    /** One jump is no growth: code often changes its method at some size. */
    private boolean isOutgrown(int size, long[] costs) {
        return excess(size, costs, 0, SIZES - 1) > SLACK
                && excess(size, costs, 0, 1) > SLACK_PER_DOUBLING
                && excess(size, costs, 1, 2) > SLACK_PER_DOUBLING;
    }

    /** The sizes {@code larger} and {@code smaller} are given as how often the largest is halved. */
    private double excess(int size, long[] costs, int larger, int smaller) {
        int last = costs.length - 1;
        return costs[last - larger] / at(size >> larger) / (Math.max(1, costs[last - smaller]) / at(size >> smaller));
    }

    public double at(int size) {
        return function.applyAsDouble(size);
    }

    @Override
    public String toString() {
        return text;
    }
}
