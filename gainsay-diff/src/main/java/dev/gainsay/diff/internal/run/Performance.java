package dev.gainsay.diff.internal.run;

import dev.gainsay.bytecode.internal.guard.boot.Circumstances;
import dev.gainsay.bytecode.internal.guard.boot.Denied;
import dev.gainsay.bytecode.internal.guard.boot.Guard;
import dev.gainsay.bytecode.internal.probe.Trace;
import dev.gainsay.bytecode.internal.sandbox.Sandbox;
import dev.gainsay.diff.internal.observe.Observer;
import dev.gainsay.diff.internal.observe.Route;
import dev.gainsay.diff.internal.observe.Sight;
import dev.gainsay.diff.internal.observe.Sight.Form;
import dev.gainsay.diff.internal.observe.Sight.Kind;
import dev.gainsay.diff.internal.observe.Sight.Note;
import dev.gainsay.diff.internal.run.Mishaps.Mishap;
import dev.gainsay.diff.internal.run.Order.Scope;
import dev.gainsay.diff.internal.scenario.Api;
import dev.gainsay.diff.internal.scenario.Inputs;
import dev.gainsay.diff.internal.scenario.Scenario;
import dev.gainsay.diff.internal.scenario.Verbs;
import dev.gainsay.internal.cost.Meter;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.internal.tape.Discard;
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
public final class Performance implements Runner, Observer.Watchman {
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

    private final Version version;
    private final Surroundings surroundings;
    private final Watchdog watchdog;
    private final Api api;
    private final Class<?> owner;
    private final Executable target;
    private final List<Read> publicStatics;
    private final boolean isCommand;
    private Version.Loaded loaded;
    private Observer observer;
    private Trace trace;
    private List<Integer> marks = new ArrayList<>();
    private @Nullable Throwable thrownByCall;
    private @Nullable Meter meter;
    private long mostCounted;
    private Meter.@Nullable Usage usage;
    /** Whether some scenario has met a change only after the call, so that every scenario must be played to its end. */
    private boolean changesLater;

    public Performance(
            Version version, Surroundings surroundings, Watchdog watchdog, Api api, Class<?> owner, Executable target) {
        this.version = version;
        this.surroundings = surroundings;
        this.watchdog = watchdog;
        this.api = api;
        this.owner = owner;
        this.target = target;
        this.publicStatics = api.declared(owner).stream()
                .flatMap(member -> member instanceof Field field && Inputs.isVariable(field)
                        ? Stream.of(new Read(field, null))
                        : Stream.empty())
                .toList();
        this.isCommand = target instanceof Method method && Verbs.mayChangeReceiver(method);
        this.trace = version.aside;
        this.loaded = version.loaded();
        this.observer = link();
    }

    public Class<?> owner() {
        return owner;
    }

    /** The same for another method of the class. */
    public Performance of(Method sibling) {
        return new Performance(version, surroundings, watchdog, api, owner, sibling);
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

    public static Route routeOfResult(Scenario scenario) {
        return Route.from(scenario.result(), RESULT);
    }

    private Observer link() {
        if (target instanceof Method method) {
            loaded.linker().redirect(method, owner);
        }
        return new Observer(api, loaded.linker(), this);
    }

    @Override
    public Run run(Order order) {
        if (!loaded.equals(version.loaded())) {
            loaded = version.loaded();
            observer = link();
        }
        Thread.currentThread().setContextClassLoader(loaded.linker().loader());
        Sandbox.journalTo(loaded.statics());
        Circumstances.hold();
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

    private Run perform(Order order) {
        Scenario scenario = order.scenario();
        Evaluator evaluator = loaded.evaluator();
        Feedback feedback = order.feedback();
        Route route = routeOfResult(scenario);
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
        Sight mishap = mishap(route, thrown);

        if (mishap != null) {
            String why = mishap.kind == Kind.UNKNOWN
                    ? mishap.detail
                    : "building its receiver or arguments "
                            + (mishap.kind == Kind.THROWN
                                    ? "throws " + mishap.detail
                                    : "has a side effect or does not end");
            return new Run(Sight.of(route, Kind.UNKNOWN, why), List.of(), List.of());
        } else if (order.scope() == Scope.PREPARE) {
            return new Run(Sight.of(route, Kind.NULL, ""), List.of(), List.of());
        } else if (feedback != null) {
            trace.report(feedback, version.salt);
        }
        List<Sight> sights = new ArrayList<>();
        observer.start(sights, order.scope() == Scope.WITHOUT_CALL ? "" : target.getName());
        marks = new ArrayList<>();
        if (order.scope() == Scope.WITHOUT_CALL) {
            enter(version.aside, STEPS_TO_LOOK, null, false);
            seeInputs(scenario, true);
            if (scenario.followUps().isEmpty() || scenario.followsResult()) {
                seeEffects(scenario, false);
            } else {
                observer.finish(true);
                followUp(scenario, sights);
            }
            observer.finish(true);
            return new Run(Sight.of(route, Kind.NULL, ""), sights, List.of());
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
        mishap = mishap(route, thrown);

        credit();
        boolean metByCall = !marks.isEmpty();
        if (feedback != null) {
            trace.report(feedback, version.salt);
        }
        if (order.scope() == Scope.CALL || (order.scope() == Scope.IF_CHANGED && !metByCall && !changesLater)) {
            return new Run(mishap != null ? mishap : Sight.of(route, Kind.OBJECT, ""), sights, marks);
        }

        enter(version.aside, STEPS_TO_LOOK, null, false);
        Sight outcome = mishap != null ? mishap : observer.see(result, route, false);
        if (mishap != null) {
            sights.add(mishap);
        } else if (target.getName().equals("hashCode") && arguments.length == 0) {
            outcome.note = Note.HASH_CODE;
        }
        if (outcome.returned() || outcome.kind == Kind.THROWN) {
            evaluator.bind(scenario.result(), result);
            look(scenario, thrown, sights, feedback);
        }
        changesLater |= !metByCall && !marks.isEmpty();
        return new Run(outcome, sights, marks);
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

    private void look(Scenario scenario, @Nullable Throwable thrown, List<Sight> sights, @Nullable Feedback feedback) {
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
                    Api.isJdk(scenario.followUps().get(0).target().getDeclaringClass()));
            followUp(scenario, sights);
            if (feedback != null) {
                trace.report(feedback, version.salt);
            }
            enter(version.aside, STEPS_TO_LOOK, null, false);
        }
        observer.finish(scenario.thorough());
        if (scenario.thorough()) {
            sights.add(note(scenario, Note.OUTPUT, printed));
            sights.add(note(scenario, Note.QUERIES, queries));
            if (thrown != null) {
                sights.add(note(scenario, Note.MESSAGE, message(thrown)));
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

    private static Sight note(Scenario scenario, Note note, long hash) {
        Route route = Route.from(scenario.result(), NOTES + note.name().hashCode());
        return new Sight(route.key(), Kind.VALUE, hash, Form.AS_IS, "", route).noting(note);
    }

    /** Looking into the code's own objects takes longer than most calls, and a query seldom changes them. */
    private void seeInputs(Scenario scenario, boolean all) {
        if (all) {
            see(scenario.call().receiver(), RECEIVER, false);
        }
        for (int i = 0; i < scenario.call().arguments().size(); i++) {
            Expr argument = scenario.call().arguments().get(i);
            if (all || Api.isJdk(argument.type())) {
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
                        Route.from(publicStatics.get(i), STATICS + i),
                        tainted);
            } catch (Throwable uninitialised) {
                // The class failed to load, which the call has shown already.
            }
        }
    }

    private void see(@Nullable Expr expr, int key, boolean tainted) {
        if (expr instanceof Local local && loaded.evaluator().has(local)) {
            observer.see(loaded.evaluator().valueOf(local), Route.from(local, key), tainted);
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

    private void followUp(Scenario scenario, List<Sight> sights) {
        observer.forget();
        boolean tainted = false;
        for (Iterator<Call> calls = scenario.followUps().iterator(); calls.hasNext(); ) {
            Call call = calls.next();
            Route route = Route.from(call, FOLLOW_UP);
            Object value = null;
            Throwable thrown = null;
            begin();
            try {
                value = loaded.evaluator().evaluate(call);
            } catch (Throwable e) {
                thrown = e;
            }
            Sight mishap = mishap(route, thrown);
            tainted |= metChange()
                    && !Api.isJdk(call.target().getDeclaringClass())
                    && !call.target().equals(target);
            if (!tainted) {
                credit();
            }
            boolean last = !calls.hasNext();
            if (mishap != null) {
                mishap.tainted = tainted;
                if (last && mishap.kind == Kind.THROWN) {
                    sights.add(mishap);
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
    public @Nullable Sight mishap(Route route, @Nullable Throwable thrown) {
        Denied attempt = Guard.takeAttempt();
        if (attempt == null && trace.overspent()) {
            return Sight.of(route, Kind.UNKNOWN, "it needs too much memory or time");
        } else if (attempt == null && (trace.ranOut() || watchdog.woke())) {
            return Sight.of(route, Kind.UNFINISHED, "");
        } else if (loaded.evaluator().wasStumped()) {
            return Sight.of(route, Kind.UNKNOWN, "it asks a stub what the stub cannot answer");
        }
        Mishap mishap = Mishaps.of(attempt, attempt == null ? version.asFirstThrown(thrown) : thrown);
        return mishap == null ? null : Sight.of(route, mishap.kind(), mishap.detail());
    }
}
