package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * One call that a test made, with all that led up to it.
 *
 * @param objects how each object was made, from those before it
 * @param steps what was done to them, in order; an object among these is made at that point, and not when first needed
 * @param reaches whether changed code ran, in the call or on the way to it
 */
public record Seed(List<SeedTerm> objects, List<SeedTerm> steps, SeedTerm call, boolean reaches)
        implements Serializable {
    /**
     * The same without the steps that pass something undescribed, such as an object of a test's own class. What is derived
     * in its place is often refused, and the call seldom needs it.
     */
    public Seed withoutUndescribedSteps() {
        List<SeedTerm> described = steps.stream()
                .filter(step -> step.flattened().noneMatch(term -> term.is(SeedTerm.Sort.UNKNOWN)))
                .toList();
        return new Seed(objects, described, call, reaches);
    }

    /** Every term, at any depth. */
    public Stream<SeedTerm> terms() {
        return Stream.of(objects, steps, List.of(call)).flatMap(List::stream).flatMap(SeedTerm::flattened);
    }
}
