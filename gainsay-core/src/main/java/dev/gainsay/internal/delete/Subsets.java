package dev.gainsay.internal.delete;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Every choice of exactly so many parts, to delete or to keep alone. It ends at the first that is accepted. */
final class Subsets implements Step {
    private final int size;
    private final int[] chosen;
    private final boolean keep;

    private Subsets(int size, int[] chosen, boolean keep) {
        this.size = size;
        this.chosen = chosen;
        this.keep = keep;
    }

    static Step deleting(int count, int size) {
        return new Subsets(size, first(count), false);
    }

    static Step keeping(int count, int size) {
        return new Subsets(size, first(count), true);
    }

    private static int[] first(int count) {
        int[] chosen = new int[count];
        Arrays.setAll(chosen, i -> i);
        return chosen;
    }

    /** Whether there are at most {@code limit} ways to choose fewer than {@code count} of {@code size} parts. */
    static boolean fewerThanFit(int count, int size, int limit) {
        long total = 0;
        long ways = 1;
        for (int chosen = 0; chosen < count && total <= limit; chosen++) {
            total += ways;
            ways = ways * (size - chosen) / (chosen + 1);
        }
        return total <= limit;
    }

    @Override
    public Ranges cut() {
        var parts = new Ranges.Builder();
        for (int position : chosen) {
            parts.add(position, position + 1);
        }
        return keep ? Ranges.of(0, size).minus(parts.build()) : parts.build();
    }

    @Override
    public @Nullable Step refused() {
        int movable = chosen.length - 1;
        while (movable >= 0 && chosen[movable] == size - chosen.length + movable) {
            movable--;
        }
        if (movable < 0) {
            return null;
        }
        int[] next = chosen.clone();
        for (int i = movable; i < next.length; i++) {
            next[i] = chosen[movable] + 1 + i - movable;
        }
        return new Subsets(size, next, keep);
    }

    @Override
    public @Nullable Step accepted(int left) {
        return null;
    }
}
