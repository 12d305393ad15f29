package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.result.Proof;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.ProofResult.Open;
import dev.gainsay.prove.internal.ProofResult.Proved;
import dev.gainsay.prove.internal.ProofResult.Vacuous;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How far the proof of one method has got. The work queue's lock guards it. */
final class ProofStatus {
    /** Arguments from the solver that no worker has tried yet. */
    final List<List<@Nullable Object>> leads = new ArrayList<>();

    /** How many attempts it may still get. */
    int attemptsLeft;

    /** Whether an assert that it reaches demands a proof, and has none yet. */
    boolean owed;

    @Nullable
    ProofResult verdict;

    boolean isProved() {
        return verdict instanceof Proved;
    }

    boolean isVacuous() {
        return verdict instanceof Vacuous;
    }

    /** Why there is no proof, if one was to be tried. */
    @Nullable
    String obstacle() {
        return verdict instanceof Open open
                ? open.reason()
                : verdict == null && attemptsLeft > 0 ? "there was no time to try: give a larger --budget" : null;
    }

    Proof proof() {
        return verdict instanceof Proved proved ? new Proof(proved.conditions(), false) : new Proof(List.of(), owed);
    }
}
