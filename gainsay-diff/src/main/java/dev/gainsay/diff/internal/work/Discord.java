package dev.gainsay.diff.internal.work;

import dev.gainsay.diff.internal.observe.Difference;
import dev.gainsay.diff.internal.observe.Sight;
import dev.gainsay.diff.internal.observe.Sight.Form;
import dev.gainsay.diff.internal.observe.Sight.Kind;
import dev.gainsay.diff.internal.run.Run;
import dev.gainsay.diff.internal.scenario.Scenario;

/**
 * A scenario on which the sides differ.
 *
 * @param direct whether the call is to blame, and not what was done before it or to look at its effects
 */
record Discord(Scenario scenario, Run old, Run next, Difference difference, boolean direct) {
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

    Discord indirect() {
        return new Discord(scenario, old, next, difference, false);
    }

    boolean isSlow() {
        return difference.old().kind == Kind.UNFINISHED || difference.next().kind == Kind.UNFINISHED;
    }

    private static String gist(Sight sight) {
        return sight.returned()
                ? "returns"
                : !sight.ended() ? "unfinished" : sight.kind == Kind.BLOCKED ? "blocked" : sight.detail;
    }

    /** What makes the differing value one of the JDK's on both sides. */
    Form form() {
        Form before = form(difference.old(), old);
        Form after = form(difference.next(), next);
        return before.compareTo(after) > 0 ? before : after;
    }

    /** A container can be returned whole if its content was seen whole. */
    private static Form form(Sight sight, Run run) {
        return sight.kind != Kind.OBJECT
                ? sight.form
                : run.sights().stream()
                        .filter(other -> other.key == sight.key + 1)
                        .findFirst()
                        .orElse(sight)
                        .form;
    }
}
