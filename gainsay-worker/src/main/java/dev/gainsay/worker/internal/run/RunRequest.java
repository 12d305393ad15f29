package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.scenario.Scenario;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks a side to run a scenario.
 *
 * @param tape the tape that the scenario was read from
 * @param used gets the answers that stubs gave, if anyone asks
 * @param whole whether to look at all of every value, and not only at its nearest parts
 */
public record RunRequest(
        Scenario scenario,
        Tape tape,
        long steps,
        Scope scope,
        @Nullable Feedback feedback,
        @Nullable Set<Answer> used,
        boolean whole) {
    public RunRequest(
            Scenario scenario,
            Tape tape,
            long steps,
            Scope scope,
            @Nullable Feedback feedback,
            @Nullable Set<Answer> used) {
        this(scenario, tape, steps, scope, feedback, used, false);
    }

    /** How much to do. */
    public enum Scope {
        ALL,
        /** The same, with each object that a stub finds given the values that it was looked up by. */
        WITH_LOOKUP_KEYS,
        /** That too, with the commands that stubs receive in a {@linkplain CommandLog normal form}. */
        WITH_NORMAL_COMMANDS,
        /** Do all but look at the receiver and the arguments. */
        WITHOUT_LOOKING_AT_INPUTS,
        /** Build the receiver and the arguments, and no more. */
        PREPARE,
        /** Make the call, and look at nothing. */
        CALL,
        /** Look at nothing unless the call met a change. */
        IF_CHANGED,
        /** Do all but the call, to learn what differs even without it. */
        WITHOUT_CALL
    }

    public RunRequest with(Scope other) {
        return new RunRequest(scenario, tape, steps, other, feedback, used, whole);
    }

    public RunRequest of(Scenario other) {
        return new RunRequest(other, tape, steps, scope, feedback, used, whole);
    }
}
