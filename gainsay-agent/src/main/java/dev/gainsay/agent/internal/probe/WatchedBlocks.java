package dev.gainsay.agent.internal.probe;

import java.io.Serializable;
import java.util.List;

/**
 * What the search is after in one method, by block.
 *
 * @param entry a number to note when the method starts, or -1
 * @param marks a number to note when the block runs, or -1
 * @param offsets the index of the block's instruction before which its number is noted
 * @param distances how far the block is from one that matters
 */
public record WatchedBlocks(int entry, List<Integer> marks, List<Integer> offsets, List<Integer> distances)
        implements Serializable {
    /** The distance of a block from which nothing that matters can be reached. */
    public static final int FAR = 127;
}
