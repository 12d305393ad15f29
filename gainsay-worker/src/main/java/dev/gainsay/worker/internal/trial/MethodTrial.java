package dev.gainsay.worker.internal.trial;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.TrialBody;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.protocol.MismatchGroup;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What is tried on one method's scenarios. A failure's detail is its {@link Mismatch}. */
interface MethodTrial {
    TrialBody body(DiffTrial.Purpose purpose);

    /** Says that so much time has gone into the search, of which a share may go into waiting. */
    default void earnPatience(long nanos) {}

    /** The spots whose values are known to vary, other than the given one. */
    default Set<MismatchGroup> noisySpots(Mismatch except) {
        return new HashSet<>();
    }

    /** The ways to write a failure, of which the first that replays is reported. */
    default List<Listing> listings(Mismatch mismatch, Predicate<Expr.Answer> used) {
        return List.of(listing(mismatch, used));
    }

    /** The failure as Java. */
    default Listing listing(Mismatch mismatch, Predicate<Expr.Answer> used) {
        return mismatch.writer(used).listing();
    }
}
