package dev.gainsay.diff.internal.select;

import dev.gainsay.worker.internal.protocol.Place;
import java.util.BitSet;
import java.util.List;

/**
 * One change, or one assert, that a green run must have examined.
 *
 * @param signature the line that accepts it
 * @param changes the indices that stand for it: a resource has one for each method that reads it
 * @param marks it has run once one of each set was passed. Empty where no probe can see it run, as in an initialiser
 * @param reads the marks of the blocks that read a static field which depends on it
 */
public record Obligation(Place place, String signature, BitSet changes, List<BitSet> marks, BitSet reads) {
    /**
     * What a class's initialiser runs is run once, for no input in particular, and is compared by whoever reads its field.
     *
     * @param compared the marks passed by inputs whose outcomes were compared
     * @param passed the marks passed at any time
     */
    public boolean hasRun(BitSet compared, BitSet passed) {
        return (!marks.isEmpty() && marks.stream().allMatch(compared::intersects))
                || (reads.intersects(compared) && marks.stream().allMatch(passed::intersects));
    }
}
