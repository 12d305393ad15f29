package dev.gainsay.internal.delete;

import org.jspecify.annotations.Nullable;

/**
 * Zeller and Hildebrandt's ddmin: tries each of so many chunks alone, then everything but each, then twice as many.
 *
 * @param turn below {@code chunks}, the chunk to keep alone; from there on, the chunk to delete
 */
record Ddmin(int size, int chunks, int turn) implements Step {
    static @Nullable Step start(int size, int chunks) {
        return size < 2 ? Halving.start(size, 1) : new Ddmin(size, Math.min(chunks, size), 0);
    }

    @Override
    public Ranges cut() {
        long index = turn % chunks;
        Ranges chunk = Ranges.of((int) (index * size / chunks), (int) ((index + 1) * size / chunks));
        return turn < chunks ? Ranges.of(0, size).minus(chunk) : chunk;
    }

    @Override
    public @Nullable Step refused() {
        if (turn + 1 < 2 * chunks) {
            return new Ddmin(size, chunks, turn + 1);
        }
        return chunks < size ? start(size, 2 * chunks) : null;
    }

    @Override
    public @Nullable Step accepted(int left) {
        return start(left, turn < chunks ? 2 : Math.max(2, chunks - 1));
    }
}
