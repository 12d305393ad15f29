package dev.gainsay.internal.tape;

import java.util.Arrays;

/** How likely each of several alternatives is. */
public final class Weights {
    private final double[] runningTotals;

    public Weights(double... weights) {
        runningTotals = weights.clone();
        for (int i = 1; i < weights.length; i++) {
            runningTotals[i] += runningTotals[i - 1];
        }
    }

    public int count() {
        return runningTotals.length;
    }

    public int draw(Chance chance) {
        int found = Arrays.binarySearch(runningTotals, chance.fraction() * runningTotals[count() - 1]);
        return Math.min(count() - 1, found < 0 ? -found - 1 : found + 1);
    }
}
