package dev.gainsay.internal.search;

import dev.gainsay.internal.tape.Tape;

/** Gives every choice the same edge and every sequence the same size: empty, one element, all equal, least, greatest. */
final class EdgeDice extends PlannedDice {
    private static final int LEVELS = 10;

    /** How many elements a sequence has beyond its least. Its greatest size follows, and then one less. */
    private static final int[] EXTRA = {1, 2, 3};

    /** Very long sequences are slow to try, so only so many levels get them. */
    private static final int LEVELS_OF_LONG = 2;

    private int level = -1;
    private int sizeIndex;
    private int mostLevels = 1;
    private int sizes;

    EdgeDice(long seed) {
        super(seed);
    }

    @Override
    boolean advance() {
        if (++level < Math.min(LEVELS, mostLevels)) {
            return true;
        }
        level = 0;
        return ++sizeIndex < sizes;
    }

    @Override
    int level(int count) {
        mostLevels = Math.max(mostLevels, count);
        return level % count;
    }

    @Override
    int length(int min, int max, Tape drawn) {
        int width = max - min;
        boolean inner = drawn.nesting().isInSequence();
        boolean hasUntriedEdge = !inner && width > EXTRA.length + 1 && width <= WIDEST_EDGES;
        sizes = Math.max(sizes, EXTRA.length + (hasUntriedEdge ? 2 : 1));
        if (sizeIndex < EXTRA.length) {
            return min + Math.min(width, EXTRA[sizeIndex]);
        } else if (inner) {
            return min;
        }
        return width > (level < LEVELS_OF_LONG ? WIDEST_EDGES : WIDEST_SIZES)
                ? min + 8
                : max - (sizeIndex - EXTRA.length);
    }
}
