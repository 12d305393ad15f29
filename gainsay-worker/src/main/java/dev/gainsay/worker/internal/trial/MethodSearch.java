package dev.gainsay.worker.internal.trial;

import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.guide.ArgumentsToTape;
import dev.gainsay.internal.guide.GuidedSearch;
import dev.gainsay.internal.guide.SharedParts;
import dev.gainsay.internal.guide.Vocabulary;
import dev.gainsay.internal.search.FirstInputs;
import dev.gainsay.internal.shrink.Shrinker;
import dev.gainsay.internal.store.StoredFailure;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import dev.gainsay.worker.internal.protocol.Assignment;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Candidate;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.MismatchGroup;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Moment;
import dev.gainsay.worker.internal.protocol.MismatchGroup.Symptom;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.scenario.Scenarios;
import dev.gainsay.worker.internal.trial.DiffTrial.Purpose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The search of one method, which goes on from assignment to assignment, and the shrinking of what it finds. */
final class MethodSearch {
    private record Rerun(Choices choices, Set<MismatchGroup> passedOver) {}

    private final MethodTrial trial;
    private final GuidedSearch search;
    private final Scenarios scenarios;
    private final int marks;
    private final boolean seesAllAnswers;
    private int seedsWritten;

    /** Without {@code seesAllAnswers}, a side runs elsewhere, and any answer of a stub may be needed there. */
    MethodSearch(
            Assignment first,
            List<Object> constants,
            MethodTrial trial,
            Scenarios scenarios,
            SharedParts parts,
            int marks,
            boolean seesAllAnswers) {
        this.trial = trial;
        this.scenarios = scenarios;
        this.marks = marks;
        this.seesAllAnswers = seesAllAnswers;
        scenarios.sizeBy(constants);
        Vocabulary vocabulary = new Vocabulary();
        constants.forEach(vocabulary::add);
        MethodName name = first.target().name();
        vocabulary.mention(name.type().replaceFirst("^(\\w+\\.){1,2}", "") + " " + name.name());
        this.search = new GuidedSearch(first.seed(), vocabulary, parts);
        search.plan(new FirstInputs(first.seed()));
    }

    /** Searches until the time is up or something is found. {@code seeds} are all that its scenarios know. */
    AssignmentResult pursue(Assignment assignment, List<Seed> seeds, Consumer<Candidate> found) {
        AssignmentCounts tally = new AssignmentCounts(marks);
        scenarios
                .unbuildable()
                .forEach(type -> tally.note(
                        "no " + type + " can be built, so it is always null: give a factory with --fixtures"));
        TrialBody body = trial.body(new Purpose(search.feedback(), tally, assignment.closed(), false, false, null));
        TrialBody thorough = trial.body(new Purpose(search.feedback(), tally, assignment.closed(), false, true, null));
        assignment.tapes().forEach(tape -> search.suggest(StoredFailure.choices(tape)));
        assignment.leads().forEach(lead -> search.suggest(new ArgumentsToTape(this::inputs, lead).choices()));
        for (; seedsWritten < seeds.size(); seedsWritten++) {
            sow(seedsWritten, seeds.get(seedsWritten).reaches(), tally);
        }
        long start = System.nanoTime();
        long end = start + TimeUnit.MILLISECONDS.toNanos(assignment.millis());
        long tries = 0;
        List<String> tapes = new ArrayList<>();
        Outcome outcome;
        do {
            outcome = search.next(search.isAtSeeds() ? thorough : body);
            tries++;
            if (search.staleness() == 0 || outcome instanceof Outcome.Failed) {
                tapes.add(StoredFailure.line(search.choices()));
            }
        } while (!(outcome instanceof Outcome.Failed) && System.nanoTime() - end < 0);
        trial.earnPatience(System.nanoTime() - start);
        if (outcome instanceof Outcome.Failed failed) {
            Candidate candidate = shrink(search.choices(), (Mismatch) failed.detail(), assignment);
            if (candidate != null) {
                found.accept(candidate);
            }
        }
        return tally.progress(search.staleness(), search.staleness() < tries, tapes);
    }

    /** A seed that reaches no change is an input like any other, which is kept only if it does something new. */
    private void sow(int index, boolean reaches, AssignmentCounts tally) {
        try {
            Choices choices = scenarios.write(index);
            if (reaches) {
                search.seed(choices);
            } else {
                search.suggest(choices);
            }
        } catch (Discard | Underivable | LinkageError | TypeNotPresentException unwritable) {
            tally.obstacle(
                    "an argument cannot be built (" + unwritable.getMessage() + "): give a factory with --fixtures");
        }
    }

    private List<Expr> inputs(Tape tape) {
        try {
            Expr.Call call = scenarios.draw(tape).call();
            return Stream.concat(Stream.ofNullable(call.receiver()), call.arguments().stream())
                    .toList();
        } catch (Underivable unbuildable) {
            throw new Discard(String.valueOf(unbuildable.getMessage()));
        }
    }

    /** A difference that was seen after the call threw may shrink to one after it returns, which is plainer. */
    private static TrialBody needingNoThrow(TrialBody body, Mismatch first) {
        Symptom symptom = first.symptom();
        Symptom plainer = new Symptom(symptom.direct(), Moment.AFTER_RETURN, symptom.old(), symptom.next());
        return symptom.moment() != Moment.AFTER_THROW
                ? body
                : tape -> {
                    Outcome outcome = body.run(tape);
                    return outcome instanceof Outcome.Failed failed
                                    && ((Mismatch) failed.detail()).symptom().equals(plainer)
                            ? new Outcome.Failed(symptom, failed.detail())
                            : outcome;
                };
    }

    private @Nullable Candidate shrink(Choices failing, Mismatch first, Assignment assignment) {
        Set<MismatchGroup> passedOver = trial.noisySpots(first);
        passedOver.addAll(assignment.closed());
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(assignment.millisToShrink());
        boolean whole = first.difference().isDeep();
        TrialBody hasty = trial.body(new Purpose(null, new AssignmentCounts(marks), passedOver, true, whole, null));
        Choices shrunk = Shrinker.shrink(needingNoThrow(hasty, first), failing, () -> System.nanoTime() - end < 0);
        List<Rerun> reruns = new ArrayList<>();
        // What misled the search in larger inputs may be the plainest view of the smallest.
        if (!passedOver.equals(assignment.closed()) && !first.isSlow()) {
            reruns.add(new Rerun(shrunk, assignment.closed()));
        }
        Stream.of(shrunk, failing).distinct().forEach(choices -> reruns.add(new Rerun(choices, passedOver)));
        List<Listing> listings = new ArrayList<>();
        Mismatch best = null;
        for (Rerun rerun : reruns) {
            Set<Answer> used = Collections.newSetFromMap(new IdentityHashMap<>());
            Tape tape = new Tape();
            tape.replay(rerun.choices());
            Purpose purpose = new Purpose(null, new AssignmentCounts(marks), rerun.passedOver(), false, whole, used);
            if (trial.body(purpose).run(tape) instanceof Outcome.Failed failed) {
                Mismatch mismatch = (Mismatch) failed.detail();
                listings.addAll(trial.listings(mismatch, answer -> !seesAllAnswers || used.contains(answer)));
                best = best == null ? mismatch : best;
            }
        }
        if (best == null) {
            return null;
        }

        return new Candidate(
                listings.stream().distinct().toList(),
                best.spot(),
                best.scenario().usesNull(),
                best.isSlow(),
                best.marks());
    }
}
