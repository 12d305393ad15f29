package dev.gainsay.agent.internal.probe;

import java.io.Serializable;
import java.util.List;

/**
 * What the search is after in one method, by block.
 *
 * @param marks a number to note when the block runs, or -1
 * @param distances how far the block is from one that matters
 */
public record WatchedBlocks(List<Integer> marks, List<Integer> distances) implements Serializable {
    /** The distance of a block from which nothing that matters can be reached. */
    public static final int FAR = 127;
}
