package dev.gainsay.internal.delete;

/**
 * What a reduction established about its result, by testing every case that the claim covers.
 *
 * @param depth for {@link Kind#LOCAL}: no removal of 1 to this many parts still fails
 */
public record Minimality(Kind kind, int depth) {
    /** Asks for the global minimum in place of a depth. */
    public static final int ALL = Integer.MAX_VALUE;

    /** From the weakest claim to the strongest. */
    public enum Kind {
        /** The budget ran out first. */
        NONE,
        LOCAL,
        /** No removal at all from the result still fails. */
        OF_RESULT,
        /** No fewer parts of the original fail. */
        GLOBAL
    }
}
