package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What came of an assignment.
 *
 * @param inputs how many the call was made with, and ended on
 * @param agreeing for each mark, how many inputs passed it and showed no difference
 * @param differing the same for those that showed one
 * @param everPassed the marks that this worker has seen passed, for any method
 * @param staleness how many inputs have been tried since one did something new
 * @param obstacle what most often kept an input from counting
 * @param hopeless whether that will be so for every input
 * @param tapes the inputs that did something new
 */
public record AssignmentResult(
        long inputs,
        Map<Integer, Integer> agreeing,
        Map<Integer, Integer> differing,
        BitSet everPassed,
        long staleness,
        boolean news,
        Set<String> notes,
        @Nullable String obstacle,
        boolean hopeless,
        List<String> tapes)
        implements Serializable {
    /** The start of an obstacle and a note, before what a stub was asked. */
    public static final String UNRELATED_ANSWERS = "only a real collaborator can answer ";

    public static AssignmentResult hopeless(String obstacle) {
        return new AssignmentResult(0, Map.of(), Map.of(), new BitSet(), 0, false, Set.of(), obstacle, true, List.of());
    }
}
