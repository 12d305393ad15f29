package dev.gainsay.diff.internal.result;

import java.util.List;

/**
 * The result of one run.
 *
 * @param unreached the changed lines of the new side that no input reached
 * @param interrupted whether the user ended the run early
 */
public record Report(
        String old, String next, long seed, List<MethodResult> methods, List<Place> unreached, boolean interrupted) {
    /** The methods with a verdict, without those whose change has been accepted. */
    public List<MethodResult> with(Verdict verdict) {
        return methods.stream()
                .filter(method -> method.verdict() == verdict && !method.accepted())
                .toList();
    }
}
