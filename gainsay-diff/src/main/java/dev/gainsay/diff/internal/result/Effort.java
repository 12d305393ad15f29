package dev.gainsay.diff.internal.result;

/**
 * How far the search of one method got.
 *
 * @param changedBlocks how many changed blocks the call graph leads to from it, on both sides together
 * @param reachedBlocks how many of those its inputs reached
 */
public record Effort(long inputs, int changedBlocks, int reachedBlocks) {
    public static final Effort NONE = new Effort(0, 0, 0);
}
