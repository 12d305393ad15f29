package dev.gainsay.diff.internal.schedule;

import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.BitSet;
import java.util.Set;

/**
 * What a search did about the changes, beside the verdicts of its methods.
 *
 * @param compared the marks passed by inputs whose outcomes were compared
 * @param passed the marks passed at any time
 * @param excused the changes that need no input: only proved methods reach them, or they explain an example
 * @param provedItself the changes whose own method is proved
 * @param suspected the methods with a difference that there was no time to replay
 */
public record ChangeEvidence(
        BitSet compared, BitSet passed, BitSet excused, BitSet provedItself, Set<MethodName> suspected) {}
