package dev.gainsay.internal.tape;

import java.util.Arrays;

/** How likely each of several alternatives is. */
public final class Weights {
    private final double[] runningTotals;
    private final boolean even;

    public Weights(double... weights) {
        runningTotals = weights.clone();
        boolean same = true;
        for (int i = 1; i < weights.length; i++) {
            same &= weights[i] == weights[0];
            runningTotals[i] += runningTotals[i - 1];
        }
        even = same;
    }

    public int count() {
        return runningTotals.length;
    }

    public int draw(Chance chance) {
        if (even) {
            return chance.below(count());
        }
        int found = Arrays.binarySearch(runningTotals, chance.fraction() * runningTotals[count() - 1]);
        return Math.min(count() - 1, found < 0 ? -found - 1 : found + 1);
    }
}
