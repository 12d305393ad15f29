package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;

/**
 * A difference that a worker saw, and that nobody has replayed yet.
 *
 * @param listings the shrunk example, then the one first found, if that is another
 * @param cause equal for differences of the same sort
 * @param spot the cause together with where the difference was seen
 * @param direct whether it is the call's own doing
 * @param slow whether a side did not finish, so that replaying it takes seconds
 * @param marks those that the call passed
 */
public record Candidate(
        List<Listing> listings, String cause, String spot, boolean direct, boolean slow, List<Integer> marks)
        implements Serializable {}
