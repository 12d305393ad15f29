package dev.gainsay.worker.internal.trial;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import dev.gainsay.worker.internal.listing.ListingWriter;
import dev.gainsay.worker.internal.observe.Difference;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.protocol.Listing;
import dev.gainsay.worker.internal.protocol.MismatchGroup;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.ThrowSite;
import dev.gainsay.worker.internal.run.RunRequest;
import dev.gainsay.worker.internal.run.RunRequest.Scope;
import dev.gainsay.worker.internal.run.RunResult;
import dev.gainsay.worker.internal.run.Runner;
import dev.gainsay.worker.internal.run.SideRunner;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.scenario.Scenarios;
import dev.gainsay.worker.internal.trial.DiffTrial.Purpose;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The trial of {@code check}: fails if a call breaks an assert, or disagrees with the method that it should be the same as. */
final class CheckTrial implements MethodTrial {
    private static final long STEPS = 100_000;
    private static final long PATIENT_STEPS = 2_000_000;
    private static final Listing COMPLETES = new Listing("return null;", "return null;", "", true, false);

    private final Scenarios scenarios;
    private final SideRunner subject;
    private final Faults faults;
    private final @Nullable Method reference;
    private final DiffTrial agreement;

    /** The current scenario, with the reference called instead. */
    private @Nullable Scenario counterpart;

    /** {@code other} runs the {@code reference}: the method that the target should agree with, if there is one. */
    CheckTrial(
            Target target,
            Scenarios scenarios,
            SideRunner subject,
            @Nullable Method reference,
            SideRunner other,
            Faults faults,
            boolean strict) {
        this.scenarios = scenarios;
        this.subject = subject;
        this.faults = faults;
        this.reference = reference;
        Runner expected = order -> {
            RunResult run = other.run(order.of(ofReference(order.scenario())));
            return Faults.isOutOfScope(other.thrownByCall())
                    ? new RunResult(observation(order.scenario(), Kind.UNKNOWN, Faults.OUT_OF_SCOPE), List.of())
                    : run;
        };
        agreement = new DiffTrial(target, scenarios, expected, subject, feedback -> false, strict);
    }

    @Override
    public TrialBody body(Purpose purpose) {
        return DiffTrial.drawing(
                scenarios,
                purpose,
                (scenario, tape) -> audit(calling(scenario, scenario.call(), scenario.result()), tape, purpose));
    }

    private Outcome audit(Scenario scenario, Tape tape, Purpose purpose) {
        counterpart = null;
        RunResult run = subject.run(new RunRequest(
                scenario,
                tape,
                scenario.patient() ? PATIENT_STEPS : STEPS,
                Scope.CALL,
                purpose.feedback(),
                purpose.used()));
        Observation outcome = run.outcome();
        Throwable thrown = outcome.kind == Kind.THROWN ? subject.thrownByCall() : null;
        purpose.tally().passed(run, false);
        if (thrown != null && faults.counts(thrown)) {
            purpose.tally().input();
            Observation failure = observation(scenario, Kind.THROWN, outcome.detail + " in " + ThrowSite.of(thrown));
            Mismatch mismatch = new Mismatch(
                    scenario, run, run, new Difference(observation(scenario, Kind.NULL, ""), failure), true);
            return mismatch.isIn(purpose.closed()) ? Outcome.PASSED : mismatch.failure();
        } else if (Faults.isOutOfScope(thrown)) {
            return DiffTrial.discard(purpose, Faults.OUT_OF_SCOPE);
        } else if (reference != null) {
            return agreement.compare(scenario, tape, purpose);
        } else if (!outcome.returned()) {
            return DiffTrial.discard(purpose, obstacle(outcome));
        }
        purpose.tally().input();
        return Outcome.PASSED;
    }

    private static String obstacle(Observation outcome) {
        return switch (outcome.kind) {
            case THROWN ->
                "it refuses every input that was tried, mostly with " + outcome.detail
                        + ": give a factory with --fixtures";
            case UNKNOWN -> outcome.detail;
            default -> outcome.ended() ? "the guard stops it" : "it does not finish";
        };
    }

    private static Observation observation(Scenario scenario, Kind kind, String detail) {
        return Observation.of(SideRunner.routeOfResult(scenario), kind, detail);
    }

    /** Only the one call is on trial, so nothing follows it. */
    private static Scenario calling(Scenario scenario, Expr.Call call, Expr.Local result) {
        return new Scenario(
                scenario.preparations(),
                call,
                result,
                List.of(),
                null,
                scenario.sinks(),
                scenario.log(),
                scenario.thorough(),
                scenario.patient(),
                scenario.usesNull(),
                scenario.surroundings(),
                scenario.asked());
    }

    private Scenario ofReference(Scenario scenario) {
        Scenario known = counterpart;
        if (known == null) {
            Expr.Call call = new Expr.Call(
                    Objects.requireNonNull(reference),
                    scenario.call().receiver(),
                    scenario.call().arguments());
            known = calling(scenario, call, new Expr.Local(scenario.result().type(), call, "result"));
            counterpart = known;
        }
        return known;
    }

    @Override
    public void earnPatience(long nanos) {
        agreement.earnPatience(nanos);
    }

    @Override
    public Set<MismatchGroup> noisySpots(Mismatch except) {
        return agreement.noisySpots(except);
    }

    @Override
    public Listing listing(Mismatch mismatch, Predicate<Expr.Answer> used) {
        Difference difference = mismatch.located();
        if (counterpart == null) {
            return new ListingWriter(mismatch.scenario(), difference, difference.next(), Observation.Form.OPAQUE, used)
                    .listing()
                    .against(COMPLETES);
        }
        Difference reversed = new Difference(/* old= */ difference.next(), /* next= */ difference.old());
        return MethodTrial.super
                .listing(mismatch, used)
                .against(new ListingWriter(
                                ofReference(mismatch.scenario()),
                                reversed,
                                mismatch.old().outcome(),
                                mismatch.form(),
                                used)
                        .listing());
    }
}
