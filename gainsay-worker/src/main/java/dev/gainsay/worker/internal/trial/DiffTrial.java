package dev.gainsay.worker.internal.trial;

import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import dev.gainsay.worker.internal.observe.Difference;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.observe.Observer.Reach;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.protocol.MismatchGroup;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Moment;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Spot;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Symptom;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.Target.Leniency;
import dev.gainsay.worker.internal.run.AbnormalEndings;
import dev.gainsay.worker.internal.run.RunRequest;
import dev.gainsay.worker.internal.run.RunRequest.Scope;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.run.Runner;
import dev.gainsay.worker.internal.run.StubLookup;
import dev.gainsay.worker.internal.run.SurroundingsObservations;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.scenario.Scenarios;
import dev.gainsay.worker.internal.trial.MismatchCauses.Responsibility;
import dev.gainsay.worker.internal.trial.RandomComparison.Witness;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The trial of a version diff: runs one scenario on both sides, and fails if they can be told apart, time after time. */
final class DiffTrial implements MethodTrial {
    private static final long STEPS = 30_000;
    private static final long PATIENT_STEPS = 2_000_000;
    /** What a side gets when only it has not finished. */
    private static final long LAST_STEPS = 20_000_000;

    private static final int REPEATS = 4;
    /** After so many differences at one spot were unstable or not the call's doing, only a sample of the rest is checked. */
    private static final int DISMISSALS = 3;

    private static final int SAMPLE = 8;
    private static final Outcome SPARED = new Outcome.Discarded("not worth running");

    /**
     * What a trial is run for.
     *
     * @param feedback null unless it is part of the search
     * @param closed the differences to pass over
     * @param hasty whether a side that does not finish gets only a few more steps
     * @param whole whether every run gets a whole look; in the search, those do that there is time for
     * @param used gets the answers that stubs gave
     */
    record Purpose(
            @Nullable Feedback feedback,
            AssignmentCounts tally,
            Set<MismatchGroup> closed,
            boolean hasty,
            boolean whole,
            @Nullable Set<Answer> used) {}

    private final Target target;
    private final Scenarios scenarios;
    private final Runner old;
    private final Runner next;

    /** Reports where the last two calls went differently, and says whether that was new. */
    private final Predicate<Feedback> divergence;

    private final boolean strict;
    private final Map<Long, Integer> dismissed = new HashMap<>();
    /** The keys of the observations that change from call to call. */
    private final Set<Long> unstable = new HashSet<>();

    private final LookBudget looks = new LookBudget();
    private final RandomComparison random;
    private final MismatchCauses causes;
    private long turn;
    /** How much time may still go into waiting for a side that has not finished. It grows with every input. */
    private long patienceNanos = Duration.ofMillis(300).toNanos();

    DiffTrial(
            Target target,
            Scenarios scenarios,
            Runner old,
            Runner next,
            Predicate<Feedback> divergence,
            boolean strict) {
        this.target = target;
        this.scenarios = scenarios;
        this.old = looks.charging(old);
        this.next = looks.charging(next);
        this.divergence = divergence;
        this.strict = strict;
        this.causes = new MismatchCauses(target, this.old, this.next, strict);
        this.random = new RandomComparison(this.old, this.next, strict);
    }

    @Override
    public void earnPatience(long nanos) {
        patienceNanos += nanos / 5;
        looks.earn(nanos);
    }

    @Override
    public TrialBody body(Purpose purpose) {
        return drawing(scenarios, purpose, (scenario, tape) -> compare(scenario, tape, purpose));
    }

    /** A trial that draws a scenario, and hands it on if it can be built and is worth running, again as its surroundings grow. */
    static TrialBody drawing(Scenarios scenarios, Purpose purpose, BiFunction<Scenario, Tape, Outcome> trial) {
        return tape -> {
            Scenario scenario;
            try {
                scenario = scenarios.draw(tape);
            } catch (Discard | Underivable | LinkageError | TypeNotPresentException unbuildable) {
                return discard(
                        purpose,
                        "an argument cannot be built (" + unbuildable.getMessage()
                                + "): give a factory with --fixtures");
            }
            if (!tape.worthRunning()
                    || (purpose.feedback() != null && !scenario.surroundings().isAffordable())) {
                return SPARED;
            }
            Outcome outcome;
            do {
                outcome = trial.apply(scenario, tape);
            } while (!(outcome instanceof Outcome.Failed)
                    && scenario.surroundings().grow());
            return outcome;
        };
    }

    static Outcome discard(Purpose purpose, String reason) {
        purpose.tally().obstacle(reason);
        return new Outcome.Discarded(reason);
    }

    Outcome compare(Scenario scenario, Tape tape, Purpose purpose) {
        Feedback feedback = purpose.feedback();
        boolean whole = purpose.whole() || (feedback != null && looks.affordsWholeLook());
        RunRequest order = new RunRequest(
                scenario, tape, scenario.patient() ? PATIENT_STEPS : STEPS, Scope.ALL, feedback, purpose.used(), whole);
        // An input that meets no change on the new side seldom does on the old, so a sample of those is enough.
        boolean lazy = ++turn % SAMPLE != 0 && feedback != null && target.leniency() == Leniency.NONE;
        RunResult after = next.run(lazy ? order.with(Scope.IF_CHANGED) : order);
        if (after.outcome().kind == Kind.UNKNOWN) {
            return discard(purpose, after.outcome().detail);
        }
        boolean spared = lazy && after.marks().isEmpty();
        RunResult before = spared ? after : old.run(order);
        // Sides that part at a new place are the likeliest to differ, if only deep in what they give.
        if (feedback != null && !spared && divergence.test(feedback) && !whole && looks.affordsUrgentLook()) {
            order = new RunRequest(scenario, tape, order.steps(), Scope.ALL, null, purpose.used(), true);
            after = next.run(order);
            before = old.run(order);
        }
        if (before.outcome().ended() != after.outcome().ended()
                && before.outcome().kind != Kind.UNKNOWN
                && after.outcome().kind != Kind.UNKNOWN) {
            if (feedback != null
                    && (patienceNanos < 0 || mismatch(scenario, before, after).isIn(purpose.closed()))) {
                return discard(purpose, "one side does not finish");
            }
            long start = System.nanoTime();
            order = new RunRequest(
                    scenario, tape, purpose.hasty() ? 10 * STEPS : LAST_STEPS, Scope.ALL, null, purpose.used(), whole);
            before = before.outcome().kind == Kind.UNFINISHED ? old.run(order) : before;
            after = after.outcome().kind == Kind.UNFINISHED ? next.run(order) : after;
            patienceNanos -= System.nanoTime() - start;
        }
        String obstacle = obstacle(before, after);
        if (obstacle != null) {
            return discardNoting(purpose, obstacle);
        }
        purpose.tally().input();
        return spared ? Outcome.PASSED : judge(order, before, after, purpose);
    }

    /** What only a real collaborator can answer is said. */
    private static Outcome discardNoting(Purpose purpose, String obstacle) {
        if (obstacle.startsWith(AssignmentResult.UNRELATED_ANSWERS)) {
            purpose.tally().note(obstacle);
        }
        return discard(purpose, obstacle);
    }

    private static Mismatch mismatch(Scenario scenario, RunResult before, RunResult after) {
        return new Mismatch(scenario, before, after, new Difference(before.outcome(), after.outcome()), true);
    }

    private static @Nullable String obstacle(RunResult before, RunResult after) {
        if (before.outcome().kind == Kind.UNKNOWN || after.outcome().kind == Kind.UNKNOWN) {
            return (before.outcome().kind == Kind.UNKNOWN ? before : after).outcome().detail;
        } else if (after.outcome().kind == Kind.THROWN
                && after.outcome().isSameAs(before.outcome())
                && AbnormalEndings.isOfLinking(after.outcome().detail)) {
            return "both sides throw " + after.outcome().detail + ": see that --class-path has what they need";
        } else if (before.outcome().kind == Kind.BLOCKED && after.outcome().kind == Kind.BLOCKED) {
            return "the guard stops both sides from "
                    + after.outcome().detail.replaceFirst("^writing .*", "writing a file");
        }
        return before.outcome().ended() || after.outcome().ended()
                ? LookupConsistency.obstacle(before.lookups(), after.lookups())
                : "neither side finishes";
    }

    private Outcome judge(RunRequest request, RunResult before, RunResult after, Purpose purpose) {
        Set<Note> notes = EnumSet.noneOf(Note.class);
        Mismatch first = firstMismatch(request.scenario(), before, after, purpose, any -> false, notes::add);
        if (first != null && before.commands().wasRefusedAlone(after.commands())) {
            return SPARED;
        }
        String doubt = doubt(before, after);
        boolean normalises = first != null && first.isOfCommands() && !strict;
        if (normalises || ((first == null ? doubt != null : !first.isSlow()) && foundObjects(before, after))) {
            // The sides may differ only where a real collaborator would not tell them apart.
            RunRequest real = new RunRequest(
                    request.scenario(),
                    request.tape(),
                    request.steps(),
                    normalises ? Scope.WITH_NORMAL_COMMANDS : Scope.WITH_LOOKUP_KEYS,
                    null,
                    null,
                    request.whole());
            RunResult realBefore = old.run(real);
            RunResult realAfter = next.run(real);
            String obstacle = obstacle(realBefore, realAfter);
            if (obstacle != null) {
                return discard(purpose, obstacle);
            }
            doubt = doubt(realBefore, realAfter);
            Mismatch left = firstMismatch(
                    request.scenario(), realBefore, realAfter, purpose, causes::isExaminedElsewhere, note -> {});
            if (left == null) {
                if (normalises && isOfCallAlone(Objects.requireNonNull(first), real)) {
                    notes.add(Note.COMMANDS);
                }
                first = null;
            } else if (normalises && !left.isOfCommands()) {
                first = firstMismatch(request.scenario(), before, after, purpose, Mismatch::isOfCommands, note -> {});
            }
        }
        if (first == null && doubt != null) {
            return discardNoting(purpose, doubt);
        }
        if (!after.marks().isEmpty()) {
            notes.forEach(note -> purpose.tally().note(note.text));
        }
        boolean differed =
                first != null && dismissed.getOrDefault(first.difference().next().key, 0) == 0;
        Outcome outcome = first == null ? Outcome.PASSED : confirm(request, first, purpose);
        boolean cutShort = first == null && !notes.contains(Note.MESSAGE) && endsForWantOfAnObject(after.outcome());
        boolean unknown = before.outcome().differsFrom(after.outcome()) && unstable.contains(after.outcome().key);
        if (outcome instanceof Outcome.Failed || !(cutShort || unknown)) {
            purpose.tally().passed(before, differed);
            purpose.tally().passed(after, differed);
        }
        return outcome;
    }

    /** Why runs that look alike might not with a real collaborator, or null. */
    private static @Nullable String doubt(RunResult before, RunResult after) {
        String command = before.commands().hiddenDifference(after.commands());
        return command == null
                ? LookupConsistency.doubt(before.lookups(), after.lookups())
                : AssignmentResult.UNRELATED_ANSWERS + command + ", whose argument is changed after it was passed";
    }

    /** Only a sample is checked, since this is for a note. */
    private boolean isOfCallAlone(Mismatch mismatch, RunRequest request) {
        return turn % SAMPLE == 0 && causes.responsibility(mismatch, request) == Responsibility.SOLE;
    }

    private static boolean foundObjects(RunResult before, RunResult after) {
        return Stream.concat(before.lookups().stream(), after.lookups().stream())
                .anyMatch(StubLookup::foundObjects);
    }

    /** Such a call may have passed a change, as in {@code 3 * key.size()}, and has shown nothing of what comes of it. */
    private boolean endsForWantOfAnObject(Observation outcome) {
        return outcome.kind == Kind.THROWN
                && (outcome.detail.equals(NullPointerException.class.getName())
                        || !scenarios.unbuildable().isEmpty());
    }

    private Outcome confirm(RunRequest request, Mismatch first, Purpose purpose) {
        Mismatch mismatch = first;
        if (!mismatch.isSlow() && RandomComparison.isNeeded(first.old(), first.next())) {
            mismatch = beyondChance(request, mismatch, purpose);
        }
        if (mismatch == null || mismatch.isIn(purpose.closed()) || causes.isExaminedElsewhere(mismatch)) {
            return Outcome.PASSED;
        }
        Difference difference = mismatch.difference();
        RunRequest again = new RunRequest(
                request.scenario(), request.tape(), request.steps(), Scope.ALL, null, null, difference.isDeep());
        Responsibility responsibility = causes.responsibility(mismatch, again);
        if (responsibility == Responsibility.NONE) {
            return dismiss(difference);
        } else if (responsibility == Responsibility.DOUBTFUL) {
            mismatch = mismatch.indirect();
            if (target.leniency() == Leniency.NONE || mismatch.isIn(purpose.closed())) {
                return dismiss(difference);
            }
        }
        if (!mismatch.isSlow() && !causes.isStable(again, difference, purpose.hasty() ? 1 : REPEATS)) {
            purpose.tally().note("some of its results change from call to call, and were not compared");
            unstable.add(difference.next().key);
            return dismiss(difference);
        }
        Set<Answer> used = purpose.used();
        if (used != null
                && !mismatch.isOfInputs()
                && !mismatch.isSlow()
                && !RandomComparison.isNeeded(first.old(), first.next())) {
            // A service's getters ask its stubs for answers that the example does not need.
            used.clear();
            RunRequest shown = request.with(Scope.WITHOUT_LOOKING_AT_INPUTS);
            old.run(shown);
            next.run(shown);
        }
        return mismatch.failure();
    }

    /** A mismatch that no luck of the draws explains, if the scenario has one. */
    private @Nullable Mismatch beyondChance(RunRequest request, Mismatch first, Purpose purpose) {
        Scenario scenario = request.scenario();
        Function<Witness, @Nullable Mismatch> shown = witness -> {
            Difference difference = Difference.between(
                    witness.old().observations(),
                    witness.next().observations(),
                    strict,
                    each -> each.next().key != witness.key(),
                    note -> {});
            Mismatch mismatch =
                    difference == null ? null : new Mismatch(scenario, witness.old(), witness.next(), difference, true);
            return mismatch == null || mismatch.isIn(purpose.closed()) || causes.isExaminedElsewhere(mismatch)
                    ? null
                    : mismatch;
        };
        Witness witness = random.compare(
                new RunRequest(
                        scenario,
                        request.tape(),
                        request.steps(),
                        Scope.ALL,
                        null,
                        purpose.used(),
                        first.difference().isDeep()),
                purpose,
                each -> shown.apply(each) != null);
        return witness == null ? null : shown.apply(witness);
    }

    /** Compares what the two runs showed, but for what is {@code passedOver}. */
    private @Nullable Mismatch firstMismatch(
            Scenario scenario,
            RunResult before,
            RunResult after,
            Purpose purpose,
            Predicate<Mismatch> passedOver,
            Consumer<Note> notes) {
        Predicate<Difference> ignored = each -> {
            Note note = strict ? null : SurroundingsObservations.ofSharedFault(each, before, after);
            if (note != null) {
                notes.accept(note);
            }
            Mismatch mismatch = new Mismatch(scenario, before, after, each, true);
            return note != null || passedOver.test(mismatch) || isIgnored(mismatch, purpose);
        };
        Difference difference = Difference.between(before.observations(), after.observations(), strict, ignored, notes);
        if ((before.reach().cut() || after.reach().cut()) && !after.marks().isEmpty()) {
            purpose.tally().note(Reach.LIMIT);
        }
        return difference == null ? null : new Mismatch(scenario, before, after, difference, true);
    }

    /** A spot that is known to mislead must not hide the observations after it. */
    private boolean isIgnored(Mismatch mismatch, Purpose purpose) {
        Difference difference = mismatch.difference();
        boolean noisy = difference.isOfValues() && dismissed.getOrDefault(difference.next().key, 0) >= DISMISSALS;
        return purpose.feedback() == null
                ? purpose.closed().contains(mismatch.spot())
                : (noisy && turn % (2 * SAMPLE) != 0)
                        || (!purpose.closed().isEmpty() && purpose.closed().contains(mismatch.spot()));
    }

    @Override
    public Set<MismatchGroup> noisySpots(Mismatch except) {
        Set<MismatchGroup> spots = new HashSet<>();
        dismissed.keySet().stream()
                .filter(key -> key != except.difference().next().key)
                .forEach(key -> {
                    for (Moment moment : Moment.values()) {
                        spots.add(new Spot(new Symptom(true, moment, Symptom.RETURNS, Symptom.RETURNS), key));
                    }
                });
        return spots;
    }

    @Override
    public List<Listing> listings(Mismatch mismatch, Predicate<Answer> used) {
        Observation part = mismatch.partOfResult();
        Listing plain = listing(mismatch, used);
        return part == null
                ? List.of(plain)
                : List.of(mismatch.writer(used).showing(part).listing(), plain);
    }

    private Outcome dismiss(Difference difference) {
        dismissed.merge(difference.next().key, 1, Integer::sum);
        return Outcome.PASSED;
    }
}
