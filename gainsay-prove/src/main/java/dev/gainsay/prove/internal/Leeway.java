package dev.gainsay.prove.internal;

import dev.gainsay.prove.internal.run.Assumption;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the proofs that lean on each other let differ, and whether any of their code could tell.
 *
 * <p>A method is proved alike though its messages differ. That is no ground for a caller that returns the message of
 * what it catches. The same goes for the order of a hash table, and for which of two equal strings is handed over.
 */
final class Leeway {
    private final Set<Assumption> ofCallees = EnumSet.noneOf(Assumption.class);
    private final Set<Assumption> ofLemmas = EnumSet.noneOf(Assumption.class);
    private boolean readsExceptions;
    private boolean runComparesObjects;
    private boolean unseenComparesValues;

    /** Notes the code of one proof. */
    void note(ProofAttempt attempt, UnseenCode unseen) {
        readsExceptions |= unseen.readsExceptions;
        runComparesObjects |= attempt.world.comparesIdentity();
        unseenComparesValues |= unseen.comparesValues;
    }

    /** Notes a proof that another leans on: of a method that is {@code called}, or else of one that shares its state. */
    void leanOn(Set<Assumption> assumed, boolean called) {
        ofLemmas.addAll(assumed);
        if (called) {
            ofCallees.addAll(assumed);
        }
    }

    /** Null if no code can tell what any of the proofs, which assume {@code all} between them, lets differ. */
    @Nullable
    String objection(Set<Assumption> all) {
        if (ofLemmas.contains(Assumption.HASH_ORDER)) {
            return "it rests on a changed method that may leave a hash table in another order";
        } else if (readsExceptions && ofCallees.contains(Assumption.MESSAGES)) {
            return "it may read the message of an exception that a changed method throws";
        } else if ((unseenComparesValues && all.contains(Assumption.VALUES))
                || (runComparesObjects && ofLemmas.contains(Assumption.VALUES))) {
            return "its calls may lead to code that compares strings or boxes with ==";
        }
        return null;
    }
}
