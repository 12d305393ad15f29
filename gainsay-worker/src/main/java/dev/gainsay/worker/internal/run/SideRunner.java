package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.guard.boot.ClockAndOrder;
import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.probe.Trace;
import dev.gainsay.agent.internal.sandbox.Sandbox;
import dev.gainsay.internal.cost.Meter;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.worker.internal.observe.AccessPath;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.observe.Observer;
import dev.gainsay.worker.internal.run.AbnormalEndings.AbnormalEnding;
import dev.gainsay.worker.internal.run.RunRequest.Scope;
import dev.gainsay.worker.internal.scenario.InputPlans;
import dev.gainsay.worker.internal.scenario.NameGuesses;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one method's scenarios on a side in this JVM: prepares, calls, looks, and puts static state back. */
public final class SideRunner implements Runner, Observer.Watchman {
    private static final long STEPS_TO_LOOK = 20_000;
    private static final long MOST_STEPS_TO_PREPARE = 3_000_000;
    private static final int RESULT = 0;
    private static final int RECEIVER = 1;
    private static final int FOLLOW_UP = 2;
    private static final int LOG = 3;
    private static final int NOTES = 10;
    private static final int ARGUMENTS = 100;
    private static final int SINKS = 400;
    private static final int STATICS = 1000;

    private final LoadedSide version;
    private final SharedJvmState surroundings;
    private final HangDetector watchdog;
    private final SharedApi api;
    private final Class<?> owner;
    private final Executable target;
    private final List<Read> publicStatics;
    private final boolean isCommand;
    private LoadedSide.Loaded loaded;
    private Observer observer;
    private Trace trace;
    private List<Integer> marks = new ArrayList<>();
    private @Nullable Throwable thrownByCall;
    private @Nullable Meter meter;
    private long mostCounted;
    private Meter.@Nullable Usage usage;
    /** Whether some scenario has met a change only after the call, so that every scenario must be played to its end. */
    private boolean changesLater;

    public SideRunner(
            LoadedSide version,
            SharedJvmState surroundings,
            HangDetector watchdog,
            SharedApi api,
            Class<?> owner,
            Executable target) {
        this.version = version;
        this.surroundings = surroundings;
        this.watchdog = watchdog;
        this.api = api;
        this.owner = owner;
        this.target = target;
        this.publicStatics = api.declared(owner).stream()
                .flatMap(member -> member instanceof Field field && InputPlans.isVariable(field)
                        ? Stream.of(new Read(field, null))
                        : Stream.empty())
                .toList();
        this.isCommand = target instanceof Method method && NameGuesses.mayChangeReceiver(method);
        this.trace = version.aside;
        this.loaded = version.loaded();
        this.observer = link();
    }

    public Class<?> owner() {
        return owner;
    }

    /** The same for another method of the class. */
    public SideRunner of(Method sibling) {
        return new SideRunner(version, surroundings, watchdog, api, owner, sibling);
    }

    /** What the call of the last scenario threw, if it was made. */
    public @Nullable Throwable thrownByCall() {
        return thrownByCall;
    }

    /** Has the steps of each call counted from now on, up to a limit. */
    public void count(Meter counter, long limit) {
        meter = counter;
        mostCounted = limit;
    }

    /** What the last call that was counted took. */
    public Meter.@Nullable Usage usage() {
        return usage;
    }

    public static AccessPath routeOfResult(Scenario scenario) {
        return AccessPath.from(scenario.result(), RESULT);
    }

    private Observer link() {
        if (target instanceof Method method) {
            loaded.linker().redirect(method, owner);
        }
        return new Observer(api, loaded.linker(), this);
    }

    @Override
    public RunResult run(RunRequest order) {
        if (!loaded.equals(version.loaded())) {
            loaded = version.loaded();
            observer = link();
        }
        Thread.currentThread().setContextClassLoader(loaded.linker().loader());
        Sandbox.journalTo(loaded.statics());
        ClockAndOrder.hold();
        Guard.takeAttempt();
        loaded.evaluator().reset(order.used());
        try {
            return perform(order);
        } finally {
            trace.stop();
            loaded.statics().restore();
            surroundings.restore();
            watchdog.leave();
        }
    }

    private RunResult perform(RunRequest order) {
        Scenario scenario = order.scenario();
        Evaluator evaluator = loaded.evaluator();
        Feedback feedback = order.feedback();
        AccessPath route = routeOfResult(scenario);
        thrownByCall = null;
        Object receiver = null;
        @Nullable Object[] arguments = {};
        Throwable thrown = null;
        enter(version.aside, Math.min(order.steps(), MOST_STEPS_TO_PREPARE), feedback, false);
        try {
            for (Expr preparation : scenario.preparations()) {
                evaluator.evaluate(preparation);
            }
            receiver = evaluator.receiver(scenario.call());
            arguments = evaluator.arguments(scenario.call());
            requireMade(scenario.call(), arguments);
        } catch (Throwable refused) {
            thrown = refused;
        }
        Observation abnormal = abnormal(route, thrown);

        if (abnormal != null) {
            String why = abnormal.kind == Kind.UNKNOWN
                    ? abnormal.detail
                    : "building its receiver or arguments "
                            + (abnormal.kind == Kind.THROWN
                                    ? "throws " + abnormal.detail
                                    : "has a side effect or does not end");
            return new RunResult(Observation.of(route, Kind.UNKNOWN, why), List.of(), List.of());
        } else if (order.scope() == Scope.PREPARE) {
            return new RunResult(Observation.of(route, Kind.NULL, ""), List.of(), List.of());
        } else if (feedback != null) {
            trace.report(feedback, version.salt);
        }
        List<Observation> observations = new ArrayList<>();
        observer.start(observations, order.scope() == Scope.WITHOUT_CALL ? "" : target.getName());
        marks = new ArrayList<>();
        if (order.scope() == Scope.WITHOUT_CALL) {
            enter(version.aside, STEPS_TO_LOOK, null, false);
            seeInputs(scenario, true);
            if (scenario.followUps().isEmpty() || scenario.followsResult()) {
                seeEffects(scenario, false);
            } else {
                observer.finish(true);
                followUp(scenario, observations);
            }
            observer.finish(true);
            return new RunResult(Observation.of(route, Kind.NULL, ""), observations, List.of());
        }

        Object result = null;
        surroundings.takePrinted();
        enter(version.subject, order.steps(), feedback, true);
        if (meter != null) {
            meter.start(mostCounted);
        }
        try {
            result = evaluator.invoke(scenario.call(), receiver, arguments);
        } catch (Throwable e) {
            thrown = e;
        }
        usage = meter == null ? null : meter.stop();
        thrownByCall = thrown;
        abnormal = abnormal(route, thrown);

        credit();
        boolean metByCall = !marks.isEmpty();
        if (feedback != null) {
            trace.report(feedback, version.salt);
        }
        if (order.scope() == Scope.CALL || (order.scope() == Scope.IF_CHANGED && !metByCall && !changesLater)) {
            return new RunResult(
                    abnormal != null ? abnormal : Observation.of(route, Kind.OBJECT, ""), observations, marks);
        }

        enter(version.aside, STEPS_TO_LOOK, null, false);
        Observation outcome = abnormal != null ? abnormal : observer.see(result, route, false);
        if (abnormal != null) {
            observations.add(abnormal);
        } else if (target.getName().equals("hashCode") && arguments.length == 0) {
            outcome.note = Note.HASH_CODE;
        }
        if (outcome.returned() || outcome.kind == Kind.THROWN) {
            evaluator.bind(scenario.result(), result);
            look(scenario, thrown, observations, feedback);
        }
        changesLater |= !metByCall && !marks.isEmpty();
        return new RunResult(outcome, observations, marks);
    }

    /** A getter that happens to give null would pass one in disguise, and make a long example of a dull finding. */
    private static void requireMade(Call call, @Nullable Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] == null && call.arguments().get(i) instanceof Local) {
                throw new Discard("a factory that gives null");
            }
        }
    }

    @Override
    public void credit() {
        boolean first = marks.isEmpty();
        for (int i = 0; i < trace.markCount(); i++) {
            if (first || !marks.contains(trace.mark(i))) {
                marks.add(trace.mark(i));
            }
        }
    }

    private void look(
            Scenario scenario,
            @Nullable Throwable thrown,
            List<Observation> observations,
            @Nullable Feedback feedback) {
        Evaluator evaluator = loaded.evaluator();
        long printed = surroundings.takePrinted();
        int queries = evaluator.queries();
        Call disturbance = scenario.disturbance();
        if (thrown != null || (scenario.followUps().isEmpty() && disturbance == null)) {
            seeEffects(scenario, false);
            seeInputs(scenario, scenario.thorough() || isCommand);
        } else if (disturbance != null) {
            disturb(scenario, disturbance);
        } else {
            enter(
                    version.aside,
                    STEPS_TO_LOOK,
                    feedback,
                    SharedApi.isJdk(scenario.followUps().get(0).target().getDeclaringClass()));
            followUp(scenario, observations);
            if (feedback != null) {
                trace.report(feedback, version.salt);
            }
            enter(version.aside, STEPS_TO_LOOK, null, false);
        }
        observer.finish(scenario.thorough());
        if (scenario.thorough()) {
            observations.add(note(scenario, Note.OUTPUT, printed));
            observations.add(note(scenario, Note.QUERIES, queries));
            if (thrown != null) {
                observations.add(note(scenario, Note.MESSAGE, message(thrown)));
            }
        }
    }

    private int message(Throwable thrown) {
        begin();
        try {
            return Objects.hashCode(thrown.getMessage());
        } catch (Throwable unreadable) {
            return 0;
        }
    }

    private static Observation note(Scenario scenario, Note note, long hash) {
        AccessPath route =
                AccessPath.from(scenario.result(), NOTES + note.name().hashCode());
        return new Observation(route.key(), Kind.VALUE, hash, Form.AS_IS, "", route).noting(note);
    }

    /** Looking into the code's own objects takes longer than most calls, and a query seldom changes them. */
    private void seeInputs(Scenario scenario, boolean all) {
        if (all) {
            see(scenario.call().receiver(), RECEIVER, false);
        }
        for (int i = 0; i < scenario.call().arguments().size(); i++) {
            Expr argument = scenario.call().arguments().get(i);
            if (all || SharedApi.isJdk(argument.type())) {
                see(argument, ARGUMENTS + i, false);
            }
        }
    }

    private void seeEffects(Scenario scenario, boolean tainted) {
        see(scenario.log(), LOG, tainted);
        for (int i = 0; i < scenario.sinks().size(); i++) {
            see(scenario.sinks().get(i), SINKS + i, tainted);
        }
        for (int i = 0; i < publicStatics.size(); i++) {
            try {
                observer.see(
                        loaded.evaluator().evaluate(publicStatics.get(i)),
                        AccessPath.from(publicStatics.get(i), STATICS + i),
                        tainted);
            } catch (Throwable uninitialised) {
                // The class failed to load, which the call has shown already.
            }
        }
    }

    private void see(@Nullable Expr expr, int key, boolean tainted) {
        if (expr instanceof Local local && loaded.evaluator().has(local)) {
            observer.see(loaded.evaluator().valueOf(local), AccessPath.from(local, key), tainted);
        }
    }

    /** Whether the object can be changed at all is no difference: only whether its keeper is changed with it. */
    private void disturb(Scenario scenario, Call disturbance) {
        begin();
        try {
            loaded.evaluator().evaluate(disturbance);
        } catch (Throwable unmodifiable) {
            // The example catches this too.
        }
        if (scenario.call().receiver() != null) {
            observer.forget();
            see(scenario.call().receiver(), RECEIVER, false);
        }
    }

    private void followUp(Scenario scenario, List<Observation> observations) {
        observer.forget();
        boolean tainted = false;
        for (Iterator<Call> calls = scenario.followUps().iterator(); calls.hasNext(); ) {
            Call call = calls.next();
            AccessPath route = AccessPath.from(call, FOLLOW_UP);
            Object value = null;
            Throwable thrown = null;
            begin();
            try {
                value = loaded.evaluator().evaluate(call);
            } catch (Throwable e) {
                thrown = e;
            }
            Observation abnormal = abnormal(route, thrown);
            tainted |= metChange()
                    && !SharedApi.isJdk(call.target().getDeclaringClass())
                    && !call.target().equals(target);
            if (!tainted) {
                credit();
            }
            boolean last = !calls.hasNext();
            if (abnormal != null) {
                abnormal.tainted = tainted;
                if (last && abnormal.kind == Kind.THROWN) {
                    observations.add(abnormal);
                }
                return;
            } else if (last) {
                observer.see(value, route, tainted);
            }
        }
        seeEffects(scenario, tainted);
    }

    private void enter(Trace next, long steps, @Nullable Feedback feedback, boolean subject) {
        trace = next;
        if (feedback != null) {
            feedback.focus(subject);
        }
        next.start(steps, feedback);
        watchdog.enter();
    }

    @Override
    public void begin() {
        trace.allow(STEPS_TO_LOOK);
        trace.clearMarks();
    }

    @Override
    public boolean metChange() {
        return trace.markCount() > 0;
    }

    @Override
    public @Nullable Observation abnormal(AccessPath route, @Nullable Throwable thrown) {
        Denied attempt = Guard.takeAttempt();
        if (attempt == null && trace.overspent()) {
            return Observation.of(route, Kind.UNKNOWN, "it needs too much memory or time");
        } else if (attempt == null && (trace.ranOut() || watchdog.woke())) {
            return Observation.of(route, Kind.UNFINISHED, "");
        } else if (loaded.evaluator().wasStumped()) {
            return Observation.of(route, Kind.UNKNOWN, "it asks a stub what the stub cannot answer");
        }
        AbnormalEnding abnormal = AbnormalEndings.of(attempt, attempt == null ? version.asFirstThrown(thrown) : thrown);
        return abnormal == null ? null : Observation.of(route, abnormal.kind(), abnormal.detail());
    }
}
