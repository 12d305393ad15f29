package dev.gainsay.internal.delete;

import org.jspecify.annotations.Nullable;

/** Tries every run of 2 to {@code widest} parts at every offset, for parts that can only go together. */
public record Windows(int size, int widest, int width, int from) implements Step {
    public static @Nullable Step start(int size, int widest) {
        return at(size, widest, 2, 0);
    }

    private static @Nullable Step at(int size, int widest, int width, int from) {
        if (width > Math.min(widest, size)) {
            return null;
        }
        return from + width <= size ? new Windows(size, widest, width, from) : at(size, widest, width + 1, 0);
    }

    @Override
    public Ranges cut() {
        return Ranges.of(from, from + width);
    }

    @Override
    public @Nullable Step refused() {
        return at(size, widest, width, from + 1);
    }

    @Override
    public @Nullable Step accepted(int left) {
        return at(left, widest, width, from);
    }
}
