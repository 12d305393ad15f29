package dev.gainsay.worker.internal.trial;

import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.worker.internal.listing.ListingWriter;
import dev.gainsay.worker.internal.observe.AccessPath;
import dev.gainsay.worker.internal.observe.Difference;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.protocol.MismatchGroup;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Branch;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Moment;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Spot;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Symptom;
import dev.gainsay.worker.internal.protocol.MismatchGroup.WithNull;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.run.SurroundingsObservations;
import dev.gainsay.worker.internal.scenario.Scenario;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scenario on which the sides differ.
 *
 * @param direct whether the call is to blame, and not what was done before it or to look at its effects
 */
record Mismatch(Scenario scenario, RunResult old, RunResult next, Difference difference, boolean direct) {
    Symptom symptom() {
        return new Symptom(direct, moment(), gist(difference.old()), gist(difference.next()));
    }

    Spot spot() {
        return new Spot(symptom(), difference.next().key);
    }

    /** Whether it belongs to one of the groups. */
    boolean isIn(Set<MismatchGroup> groups) {
        Spot spot = spot();
        return groups.contains(spot)
                || groups.contains(spot.symptom())
                || (scenario.usesNull() && groups.contains(new WithNull(spot.symptom())))
                || (!groups.isEmpty() && showsNoNewBranch(spot.symptom(), groups));
    }

    /** It shows none if it does all that one example does, or nothing but what several do between them. */
    private boolean showsNoNewBranch(Symptom symptom, Set<MismatchGroup> groups) {
        List<Integer> marks = marks();
        Set<Integer> shown = new HashSet<>();
        for (MismatchGroup group : groups) {
            if (group instanceof Branch branch && branch.symptom().equals(symptom)) {
                if (marks.containsAll(branch.marks())) {
                    return true;
                }
                shown.addAll(branch.marks());
            }
        }
        return !shown.isEmpty() && shown.containsAll(marks);
    }

    /** Those that either side passed. */
    List<Integer> marks() {
        return Stream.concat(old.marks().stream(), next.marks().stream()).toList();
    }

    /** Where one side gives an object and the other gives nothing: the first plain part of that object, if it has one. */
    @Nullable
    Observation partOfResult() {
        boolean onOld = difference.old().kind == Kind.OBJECT;
        Observation object = onOld ? difference.old() : difference.next();
        if (difference.isOfValues() || object.kind != Kind.OBJECT || form() != Form.OPAQUE) {
            return null;
        }
        return (onOld ? old : next)
                .observations().stream()
                        .filter(part -> part.kind == Kind.VALUE && part.note == null && !part.deep)
                        .filter(part -> part.route != null && part.route.leadsFrom(object.key))
                        .findFirst()
                        .orElse(null);
    }

    Outcome failure() {
        return new Outcome.Failed(symptom(), this);
    }

    private Moment moment() {
        if (difference.next().key == next.outcome().key) {
            return Moment.IN_OUTCOME;
        }
        return next.outcome().returned() ? Moment.AFTER_RETURN : Moment.AFTER_THROW;
    }

    /** The difference, with a way for an example to get to it. */
    Difference located() {
        return SurroundingsObservations.located(difference, scenario, old, next);
    }

    ListingWriter writer(Predicate<Answer> used) {
        return new ListingWriter(scenario, located(), next.outcome(), form(), used);
    }

    Mismatch at(Difference other) {
        return new Mismatch(scenario, old, next, other, direct);
    }

    Mismatch indirect() {
        return new Mismatch(scenario, old, next, difference, false);
    }

    /** Whether it is in the commands that stubs received. */
    boolean isOfCommands() {
        AccessPath route = difference.next().route;
        return route != null && route.start() == scenario.log();
    }

    /** Whether it is in the receiver or an argument. */
    boolean isOfInputs() {
        AccessPath route = difference.next().route;
        return route == null
                || route.start() == scenario.call().receiver()
                || scenario.call().arguments().contains(route.start());
    }

    boolean isSlow() {
        return difference.old().kind == Kind.UNFINISHED || difference.next().kind == Kind.UNFINISHED;
    }

    private static String gist(Observation observation) {
        return switch (observation.kind) {
            case NULL, VALUE, OBJECT -> Symptom.RETURNS;
            case UNFINISHED, OVERFLOWED -> "unfinished";
            case BLOCKED -> "blocked";
            case THROWN, EXITED, UNKNOWN -> observation.detail;
        };
    }

    /** What makes the differing value one of the JDK's on both sides. */
    Form form() {
        Form before = form(difference.old(), old);
        Form after = form(difference.next(), next);
        Form wider = before.compareTo(after) > 0 ? before : after;
        return wider == Form.NAME && before != after ? Form.TEXT : wider;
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
