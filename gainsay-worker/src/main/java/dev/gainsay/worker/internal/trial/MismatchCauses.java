package dev.gainsay.worker.internal.trial;

import dev.gainsay.worker.internal.observe.Difference;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.Target.Leniency;
import dev.gainsay.worker.internal.run.RunRequest;
import dev.gainsay.worker.internal.run.RunRequest.Scope;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.run.Runner;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Tells whether a mismatch is the doing of the call under examination, of the code around it, or of chance. */
final class MismatchCauses {
    /** How far the call is to blame for a difference. */
    enum Responsibility {
        /** The difference is there without the call. */
        NONE,
        /** The sides differ in some way before the call, or changed code ran to look at its effects. */
        DOUBTFUL,
        SOLE
    }

    private final Target target;
    private final Runner old;
    private final Runner next;
    private final boolean strict;

    MismatchCauses(Target target, Runner old, Runner next, boolean strict) {
        this.target = target;
        this.old = old;
        this.next = next;
        this.strict = strict;
    }

    private boolean metChange(Mismatch mismatch) {
        return !mismatch.old().marks().isEmpty() || !mismatch.next().marks().isEmpty() || target.nearest() < 0;
    }

    /** Whether the difference comes from changed code that ran before or after the call, and has a search of its own. */
    boolean isExaminedElsewhere(Mismatch mismatch) {
        return (!metChange(mismatch) && target.leniency() == Leniency.NONE)
                || (mismatch.difference().isTainted() && target.leniency() != Leniency.ANY);
    }

    /** Runs the scenario without its call, to see what differs even so. */
    Responsibility responsibility(Mismatch mismatch, RunRequest request) {
        Difference difference = mismatch.difference();
        boolean doubtful = !metChange(mismatch) || difference.isTainted();
        if (!request.scenario().isOnlyLiterals()) {
            RunRequest without = request.with(Scope.WITHOUT_CALL);
            List<Observation> oldInputs = old.run(without).observations();
            List<Observation> newInputs = next.run(without).observations();
            // Commands that differed before the call move all of its own to other places.
            Predicate<Difference> elsewhere = other -> other.next().key != difference.next().key
                    && !(mismatch.isOfCommands() && mismatch.at(other).isOfCommands());
            if (Difference.between(oldInputs, newInputs, strict, elsewhere, note -> {}) != null) {
                return Responsibility.NONE;
            }
            Difference earlier = Difference.between(oldInputs, newInputs, false, Difference::isTainted, note -> {});
            doubtful |= earlier != null && isStable(without, earlier, 1);
        }
        return doubtful ? Responsibility.DOUBTFUL : Responsibility.SOLE;
    }

    /** Whether each side shows its half of a difference again, so many times. */
    boolean isStable(RunRequest order, Difference difference, int repeats) {
        return IntStream.range(0, repeats)
                .allMatch(any -> shows(old.run(order), difference.old()) && shows(next.run(order), difference.next()));
    }

    private static boolean shows(RunResult run, Observation observation) {
        return run.observations().stream()
                .anyMatch(other -> other.key == observation.key
                        && (other.isSameAs(observation) || (!other.ended() && !observation.ended())));
    }
}
