package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.Set;

/** Differences that are so alike that a search can be told to pass over them all. */
public sealed interface MismatchGroup extends Serializable {
    /** When a difference shows. */
    enum Moment {
        IN_OUTCOME,
        AFTER_RETURN,
        AFTER_THROW
    }

    /**
     * All that have one sort of ending on each side. A shrunk example must keep its symptom.
     *
     * @param direct whether the call is to blame, and not what was done before it or to look at its effects
     * @param old {@link #RETURNS}, an exception's class, or another word for how the old side ended
     */
    record Symptom(boolean direct, Moment moment, String old, String next) implements MismatchGroup {
        public static final String RETURNS = "returns";
    }

    /** Those of a symptom whose input has a null in it. An example without one is still wanted. */
    record WithNull(Symptom symptom) implements MismatchGroup {}

    /** Those of a symptom that pass all these marks. An example of another changed branch is still wanted. */
    record Branch(Symptom symptom, Set<Integer> marks) implements MismatchGroup {}

    /** Those of a symptom that are seen by the access path with this key. */
    record Spot(Symptom symptom, long key) implements MismatchGroup {}
}
