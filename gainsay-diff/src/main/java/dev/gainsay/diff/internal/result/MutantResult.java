package dev.gainsay.diff.internal.result;

import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.Comparator;
import java.util.List;

/**
 * All that is known of one mutant.
 *
 * @param test the one that killed it, or empty
 * @param reason how it was killed, why it is undecided, or what its proof assumes; or empty
 * @param examples in each, the old side is the real code and the new side is the mutant
 */
public record MutantResult(
        Fault fault, MutantVerdict verdict, String test, String reason, List<ReplayedExample> examples) {
    /**
     * Which mutant it is.
     *
     * @param method for a lambda, the method that it is written in
     * @param file as it is shown to the user
     * @param key tells it from every other in its file, and outlasts edits to other methods
     * @param order its place among the mutants of its class
     */
    public record Fault(MethodName method, String file, int line, String change, String key, int order) {}

    public static final Comparator<MutantResult> BY_PLACE = Comparator.comparing(
            MutantResult::fault,
            Comparator.comparing(Fault::file)
                    .thenComparingInt(Fault::line)
                    .thenComparing(fault -> fault.method().type())
                    .thenComparingInt(Fault::order));

    public static MutantResult of(Fault fault, MutantVerdict verdict, String reason) {
        return new MutantResult(fault, verdict, "", reason, List.of());
    }
}
