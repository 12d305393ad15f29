package dev.gainsay.internal.delete;

import org.jspecify.annotations.Nullable;

/**
 * Walks from the end, doubling its stride while deletions are accepted and bisecting a refused one to the part that is
 * needed. That costs about one run for each bit of a needed part's position where they are few, and one run a part
 * where they are many.
 *
 * <p>Bisecting trusts that a refusal has one culprit, which is false when a cut splits a record or a pair of brackets.
 * So it first walks over large chunks, then over chunks an eighth the size, and never crawls through a big input
 * before big cuts have had their chance. Chunks are powers of two, to suit fixed-width records and UTF-16.
 *
 * @param grain how many parts make a chunk
 * @param to where the parts end that this walk has yet to decide
 * @param stride how many chunks before {@code to} to cut
 * @param suspects how many chunks before {@code to} are known to hold a needed one, or 0
 * @param gap how many chunks went since the last needed one
 * @param needed how many needed chunks this walk has met
 */
record DoublingStride(int size, int grain, int to, int stride, int suspects, int gap, int needed) implements Step {
    private static final int FINER = 8;
    private static final int FEWEST_CHUNKS = 4;

    /** After each of the first few needed chunks, it is worth a run to ask whether that was all. */
    private static final int HOPEFUL = 2;

    static @Nullable Step start(int size) {
        return walk(size, Integer.MAX_VALUE);
    }

    private static @Nullable Step walk(int size, int coarser) {
        if (size == 0 || coarser == 1) {
            return null;
        }
        int grain = 1;
        while (grain < coarser / FINER && size / grain >= FINER * FEWEST_CHUNKS) {
            grain *= FINER;
        }
        return new DoublingStride(size, grain, size, chunks(size, grain), 0, 0, 0);
    }

    private static int chunks(int parts, int grain) {
        return (parts - 1) / grain + 1;
    }

    private int from(int chunks) {
        return (int) Math.max(0, to - (long) chunks * grain);
    }

    @Override
    public Ranges cut() {
        return Ranges.of(from(stride), to);
    }

    @Override
    public @Nullable Step refused() {
        return bisect(size, to, stride, gap);
    }

    @Override
    public @Nullable Step accepted(int left) {
        int next = from(stride);
        if (suspects > 0) {
            return bisect(left, next, suspects - stride, gap + stride);
        }
        return stride(left, next, gap + stride, gap + stride, needed);
    }

    private @Nullable Step bisect(int left, int end, int suspected, int gone) {
        if (suspected > 1) {
            return new DoublingStride(left, grain, end, suspected / 2, suspected, gone, needed);
        }
        return stride(left, end - grain, needed < HOPEFUL ? Integer.MAX_VALUE : Math.max(1, gone), 0, needed + 1);
    }

    private @Nullable Step stride(int left, int end, int wanted, int gone, int met) {
        if (end <= 0) {
            return walk(left, grain);
        }
        return new DoublingStride(left, grain, end, Math.min(wanted, chunks(end, grain)), 0, gone, met);
    }
}
