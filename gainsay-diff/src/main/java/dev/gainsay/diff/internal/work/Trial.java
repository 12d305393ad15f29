package dev.gainsay.diff.internal.work;

import dev.gainsay.diff.internal.listing.Lister;
import dev.gainsay.diff.internal.listing.Listing;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.TrialBody;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** What is tried on one method's scenarios. A failure's detail is its {@link Discord}. */
interface Trial {
    TrialBody body(Comparison.Purpose purpose);

    /** Says that so much time has gone into the search, of which a share may go into waiting. */
    default void earnPatience(long nanos) {}

    /** The spots whose values are known to vary, other than the given one. */
    default Set<String> noisySpots(Discord except) {
        return new HashSet<>();
    }

    /** The failure as Java. */
    default Listing listing(Discord discord, Predicate<Expr.Answer> used) {
        return new Lister(
                        discord.scenario(), discord.difference(), discord.next().outcome(), discord.form(), used)
                .listing();
    }
}
