package dev.gainsay.internal.delete;

import org.jspecify.annotations.Nullable;

/** Offers runs of {@link Parts} for deletion, one at a time. */
public final class Deletion {
    private Deletion() {}

    /** Tries everything, then halves, quarters and so on down to single parts, each from the end. */
    public static void byHalves(Parts parts) {
        follow(Algorithm.HALVING.start(parts.size()), parts);
    }

    /** Tries every run of 2 to {@code maxWidth} parts at every offset, for parts that can only go together. */
    public static void byWindows(Parts parts, int maxWidth) {
        follow(Windows.start(parts.size(), maxWidth), parts);
    }

    /** For steps whose cut is always one run. */
    private static void follow(@Nullable Step first, Parts parts) {
        for (Step step = first; step != null; ) {
            Ranges cut = step.cut();
            step = parts.delete(cut.from(0), cut.to(0)) ? step.accepted(parts.size()) : step.refused();
        }
    }
}
