package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Tape;

/** Gives every choice the same edge and every sequence the same size: empty, one element, all equal, least, greatest. */
final class EdgeDice extends PlannedDice {
    private static final int LEVELS = 10;

    /** How many elements a sequence has beyond its least. The last stands for its greatest size. */
    private static final int[] EXTRA = {1, 2, 3, Integer.MAX_VALUE};

    private int level = -1;
    private int sizeIndex;
    private int mostLevels = 1;
    private boolean sized;

    EdgeDice(long seed) {
        super(seed);
    }

    /** Moves to the next input, if there is one that may differ from those so far. */
    boolean advance() {
        if (++level < Math.min(LEVELS, mostLevels)) {
            return true;
        }
        level = 0;
        return sized && ++sizeIndex < EXTRA.length;
    }

    @Override
    int level(int count) {
        mostLevels = Math.max(mostLevels, count);
        return level % count;
    }

    @Override
    int length(int min, int max, Tape drawn) {
        sized = true;
        boolean greatest = sizeIndex == EXTRA.length - 1;
        if (greatest && (max - min > WIDEST_SIZES || drawn.nesting().isInSequence())) {
            return drawn.nesting().isInSequence() ? min : min + 8;
        }
        return min + Math.min(max - min, EXTRA[sizeIndex]);
    }
}
