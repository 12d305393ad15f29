package dev.gainsay.diff.internal.work;

import dev.gainsay.diff.internal.listing.Lister;
import dev.gainsay.diff.internal.listing.Listing;
import dev.gainsay.diff.internal.observe.Difference;
import dev.gainsay.diff.internal.observe.Sight;
import dev.gainsay.diff.internal.observe.Sight.Kind;
import dev.gainsay.diff.internal.run.Order;
import dev.gainsay.diff.internal.run.Order.Scope;
import dev.gainsay.diff.internal.run.Origin;
import dev.gainsay.diff.internal.run.Performance;
import dev.gainsay.diff.internal.run.Run;
import dev.gainsay.diff.internal.run.Runner;
import dev.gainsay.diff.internal.scenario.Scenario;
import dev.gainsay.diff.internal.scenario.Scenarios;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.diff.internal.work.Comparison.Purpose;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Outcome;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.TrialBody;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The trial of {@code check}: fails if a call breaks an assert, or disagrees with the method that it should be the same as. */
final class Audit implements Trial {
    private static final long STEPS = 100_000;
    private static final long PATIENT_STEPS = 2_000_000;
    private static final Listing COMPLETES = new Listing("return null;", "return null;", "", true, false);

    private final Scenarios scenarios;
    private final Performance subject;
    private final Faults faults;
    private final @Nullable Method reference;
    private final Comparison agreement;

    /** The current scenario, with the reference called instead. */
    private @Nullable Scenario counterpart;

    /** Takes the method that the target should agree with, if there is one, and the way to run each. */
    Audit(
            Target target,
            Scenarios scenarios,
            Performance subject,
            @Nullable Method reference,
            Performance other,
            Faults faults,
            boolean strict) {
        this.scenarios = scenarios;
        this.subject = subject;
        this.faults = faults;
        this.reference = reference;
        Runner expected = order -> {
            Run run = other.run(new Order(
                    ofReference(order.scenario()),
                    order.tape(),
                    order.steps(),
                    order.scope(),
                    order.feedback(),
                    order.used()));
            return Faults.isOutOfScope(other.thrownByCall())
                    ? new Run(sight(order.scenario(), Kind.UNKNOWN, Faults.OUT_OF_SCOPE), List.of(), List.of())
                    : run;
        };
        agreement = new Comparison(target, scenarios, expected, subject, feedback -> {}, strict);
    }

    @Override
    public TrialBody body(Purpose purpose) {
        return Comparison.drawing(
                scenarios,
                purpose,
                (scenario, tape) -> audit(calling(scenario, scenario.call(), scenario.result()), tape, purpose));
    }

    private Outcome audit(Scenario scenario, Tape tape, Purpose purpose) {
        counterpart = null;
        Run run = subject.run(new Order(
                scenario,
                tape,
                scenario.patient() ? PATIENT_STEPS : STEPS,
                Scope.CALL,
                purpose.feedback(),
                purpose.used()));
        Sight outcome = run.outcome();
        Throwable thrown = outcome.kind == Kind.THROWN ? subject.thrownByCall() : null;
        purpose.tally().passed(run, false);
        if (thrown != null && faults.counts(thrown)) {
            purpose.tally().input();
            Sight failure = sight(scenario, Kind.THROWN, outcome.detail + " in " + Origin.of(thrown));
            Discord discord =
                    new Discord(scenario, run, run, new Difference(sight(scenario, Kind.NULL, ""), failure), true);
            return Comparison.isClosed(discord, purpose)
                    ? Outcome.PASSED
                    : new Outcome.Failed(discord.cause(), discord);
        } else if (Faults.isOutOfScope(thrown)) {
            return Comparison.discard(purpose, Faults.OUT_OF_SCOPE);
        } else if (reference != null) {
            return agreement.compare(scenario, tape, purpose);
        } else if (!outcome.returned()) {
            return Comparison.discard(
                    purpose,
                    outcome.kind == Kind.THROWN
                            ? "it refuses every input that was tried, mostly with " + outcome.detail
                                    + ": give a factory with --fixtures"
                            : outcome.kind == Kind.UNKNOWN
                                    ? outcome.detail
                                    : outcome.ended() ? "the guard stops it" : "it does not finish");
        }
        purpose.tally().input();
        return Outcome.PASSED;
    }

    private static Sight sight(Scenario scenario, Kind kind, String detail) {
        return Sight.of(Performance.routeOfResult(scenario), kind, detail);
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
                scenario.usesNull());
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
    public Set<String> noisySpots(Discord except) {
        return agreement.noisySpots(except);
    }

    @Override
    public Listing listing(Discord discord, Predicate<Expr.Answer> used) {
        Difference difference = discord.difference();
        if (counterpart == null) {
            return new Lister(discord.scenario(), difference, difference.next(), Sight.Form.OPAQUE, used)
                    .listing()
                    .against(COMPLETES);
        }
        Difference reversed = new Difference(/* old= */ difference.next(), /* next= */ difference.old());
        return Trial.super
                .listing(discord, used)
                .against(new Lister(
                                ofReference(discord.scenario()),
                                reversed,
                                discord.old().outcome(),
                                discord.form(),
                                used)
                        .listing());
    }
}
