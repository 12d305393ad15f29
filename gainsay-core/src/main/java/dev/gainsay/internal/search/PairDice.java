package dev.gainsay.internal.search;

import java.util.Arrays;

/**
 * Covers every pair of levels of any two of an input's first choices, in few inputs.
 *
 * <p>Each input is built around one pair that is still missing. Every other choice takes the level that completes the
 * most missing pairs with the choices before it.
 */
final class PairDice extends PlannedDice {
    private static final int POSITIONS = 32;

    /** For a level at one position and a later position, a bit for each level that it has been paired with. */
    private final char[] paired = new char[POSITIONS * MAX_LEVELS * POSITIONS];

    private final int[] counts = new int[POSITIONS];
    private final int[] chosen = new int[POSITIONS];
    private final int[] forced = new int[POSITIONS];
    private int position;
    private int turn;
    private boolean started;

    PairDice(long seed) {
        super(seed);
    }

    /** Prepares the next input, unless no pair is missing. */
    @Override
    boolean advance() {
        position = 0;
        Arrays.fill(forced, ANY);
        for (int later = 1; later < POSITIONS && counts[later] > 0; later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                for (int level = 0; level < counts[earlier]; level++) {
                    int missing = Integer.numberOfTrailingZeros(~paired[slot(earlier, level, later)]);
                    if (missing < counts[later]) {
                        forced[earlier] = level;
                        forced[later] = missing;
                        // Noted now, since the input may turn out to have no such pair.
                        paired[slot(earlier, level, later)] |= (char) (1 << missing);
                        return true;
                    }
                }
            }
        }
        boolean first = !started;
        started = true;
        return first;
    }

    @Override
    int level(int count) {
        if (count > MAX_LEVELS) {
            return turn++ % count;
        } else if (position == POSITIONS) {
            return chance().oneIn(2) ? ANY : chance().below(count);
        }
        int here = position++;
        counts[here] = Math.max(counts[here], count);
        int level = forced[here] == ANY ? best(here, count) : forced[here] % count;
        chosen[here] = level;
        for (int earlier = 0; earlier < here; earlier++) {
            paired[slot(earlier, chosen[earlier], here)] |= (char) (1 << level);
        }
        return level;
    }

    private int best(int here, int count) {
        int best = 0;
        int bestGain = -1;
        for (int i = 0, level = chance().below(count); i < count; i++, level = (level + 1) % count) {
            int gain = 0;
            for (int earlier = 0; earlier < here; earlier++) {
                gain += (~paired[slot(earlier, chosen[earlier], here)] >> level) & 1;
            }
            if (gain > bestGain) {
                best = level;
                bestGain = gain;
            }
        }
        return best;
    }

    private static int slot(int earlier, int level, int later) {
        return (earlier * MAX_LEVELS + level) * POSITIONS + later;
    }
}
