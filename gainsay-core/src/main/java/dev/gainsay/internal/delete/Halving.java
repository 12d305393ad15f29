package dev.gainsay.internal.delete;

import org.jspecify.annotations.Nullable;

/** Tries every chunk of one width from the end, then of half that width, and so on down to single parts. */
record Halving(int size, int width, int to) implements Step {
    static @Nullable Step start(int size, int width) {
        return size == 0 || width == 0 ? null : new Halving(size, width, size);
    }

    @Override
    public Ranges cut() {
        return Ranges.of(Math.max(0, to - width), to);
    }

    @Override
    public @Nullable Step refused() {
        return accepted(size);
    }

    @Override
    public @Nullable Step accepted(int left) {
        int next = Math.min(to - width, left);
        return next > 0
                ? new Halving(left, width, next)
                : start(left, width == 1 ? 0 : (Math.min(width, left) + 1) / 2);
    }
}
