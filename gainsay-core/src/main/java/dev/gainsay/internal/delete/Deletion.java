package dev.gainsay.internal.delete;

/** The orders in which runs of {@link Parts} are offered for deletion. */
public final class Deletion {
    private Deletion() {}

    /** Tries everything, then halves, quarters and so on down to single parts, each from the end. */
    public static void byHalves(Parts parts) {
        for (int width = parts.size(); width > 0; width = narrower(width, parts.size())) {
            for (int to = parts.size(); to > 0; to = Math.min(to - width, parts.size())) {
                parts.delete(Math.max(0, to - width), to);
            }
        }
    }

    /** Tries every run of 2 to {@code maxWidth} parts at every offset, for parts that can only go together. */
    public static void byWindows(Parts parts, int maxWidth) {
        for (int width = 2; width <= Math.min(maxWidth, parts.size()); width++) {
            int from = 0;
            while (from + width <= parts.size()) {
                if (!parts.delete(from, from + width)) {
                    from++;
                }
            }
        }
    }

    private static int narrower(int width, int size) {
        return width == 1 ? 0 : (Math.min(width, size) + 1) / 2;
    }
}
