package dev.gainsay.worker.internal.trial;

import dev.gainsay.worker.internal.observe.Difference;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.scenario.Scenario;

/**
 * A scenario on which the sides differ.
 *
 * @param direct whether the call is to blame, and not what was done before it or to look at its effects
 */
record Mismatch(Scenario scenario, RunResult old, RunResult next, Difference difference, boolean direct) {
    static final String WITH_NULL = " with null";

    /** What a shrunk example must still show. */
    String cause() {
        String when = difference.next().key == next.outcome().key
                ? ""
                : next.outcome().returned() ? "later " : "refused, ";
        return (direct ? "" : "indirectly ") + when + gist(difference.old()) + " / " + gist(difference.next());
    }

    String spot() {
        return cause() + " at " + difference.next().key;
    }

    Mismatch indirect() {
        return new Mismatch(scenario, old, next, difference, false);
    }

    boolean isSlow() {
        return difference.old().kind == Kind.UNFINISHED || difference.next().kind == Kind.UNFINISHED;
    }

    private static String gist(Observation observation) {
        return observation.returned()
                ? "returns"
                : !observation.ended()
                        ? "unfinished"
                        : observation.kind == Kind.BLOCKED ? "blocked" : observation.detail;
    }

    /** What makes the differing value one of the JDK's on both sides. */
    Form form() {
        Form before = form(difference.old(), old);
        Form after = form(difference.next(), next);
        return before.compareTo(after) > 0 ? before : after;
    }

    /** A container can be returned whole if its content was seen whole. */
    private static Form form(Observation observation, RunResult run) {
        return observation.kind != Kind.OBJECT
                ? observation.form
                : run.observations().stream()
                        .filter(other -> other.key == observation.key + 1)
                        .findFirst()
                        .orElse(observation)
                        .form;
    }
}
