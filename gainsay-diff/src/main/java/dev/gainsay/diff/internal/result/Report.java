package dev.gainsay.diff.internal.result;

import dev.gainsay.worker.internal.protocol.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of one run.
 *
 * @param unreached the changed lines of the new side that no input reached
 * @param completeness how much of the change was examined
 * @param interrupted whether the user ended the run early
 * @param share null unless the run was one shard of a larger one
 */
public record Report(
        String old,
        String next,
        long seed,
        List<MethodResult> methods,
        List<Place> unreached,
        Completeness completeness,
        boolean interrupted,
        @Nullable Share share) {
    /**
     * What ties a shard's report to the others.
     *
     * @param fingerprint equal for shards of the same sides and options
     * @param changes those whose lines this shard's inputs might have reached
     */
    public record Share(Shard shard, String fingerprint, List<Integer> changes) {}

    /** A check has one side, which stands as the new one. A method that fails has the verdict {@link Verdict#DIFFERS}. */
    public boolean isCheck() {
        return old.isEmpty();
    }

    /** A verdict as this report spells it. */
    public String word(Verdict verdict) {
        return isCheck() && verdict == Verdict.DIFFERS ? "fails" : verdict.word();
    }

    public boolean isAllProved() {
        return !methods.isEmpty()
                && completeness.isComplete()
                && with(Verdict.PROVED).size() == methods.size();
    }

    /** The methods that reach an assert which demands a proof, and have none. */
    public List<MethodResult> owingProof() {
        return methods.stream()
                .filter(method -> method.proof().owed() && method.verdict() != Verdict.DIFFERS)
                .toList();
    }

    /** The methods that callers no longer find under their names, without those whose change has been accepted. */
    public List<MethodResult> gone() {
        return methods.stream()
                .filter(method -> (method.verdict() == Verdict.REMOVED || method.now() != null) && !method.accepted())
                .toList();
    }

    /** The methods with a verdict, without those whose change has been accepted. */
    public List<MethodResult> with(Verdict verdict) {
        return methods.stream()
                .filter(method -> method.verdict() == verdict && !method.accepted())
                .toList();
    }
}
