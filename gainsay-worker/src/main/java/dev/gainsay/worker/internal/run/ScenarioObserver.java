package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.worker.internal.observe.AccessPath;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.observe.Observer;
import dev.gainsay.worker.internal.observe.Observer.Reach;
import dev.gainsay.worker.internal.scenario.CallMenus;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which parts of a scenario are looked at after its call, and makes the calls that follow it. */
final class ScenarioObserver {
    // The keys of the places where access paths start.
    static final int RESULT = 0;
    private static final int RECEIVER = 1;
    private static final int FOLLOW_UP = 2;
    private static final int LOG = 3;
    private static final int NOTES = 10;
    private static final int ARGUMENTS = 100;
    private static final int STATICS = 1000;
    private static final int SINKS = 100_000;

    private final Evaluator evaluator;
    private final RunMonitor monitor;
    private final SharedJvmState shared;
    private final Observer observer;
    private final Executable target;
    private final List<Read> publicStatics;
    private final boolean isCommand;
    private List<Observation> observations = new ArrayList<>();

    ScenarioObserver(
            LoadedSide.Loaded loaded,
            RunMonitor monitor,
            SharedJvmState shared,
            SharedApi api,
            Class<?> owner,
            Executable target) {
        this.evaluator = loaded.evaluator();
        this.monitor = monitor;
        this.shared = shared;
        this.observer = new Observer(api, loaded.linker(), monitor);
        this.target = target;
        this.publicStatics = api.declared(owner).stream()
                .flatMap(member -> member instanceof Field field && CallMenus.isVariable(field)
                        ? Stream.of(new Read(field, null))
                        : Stream.empty())
                .toList();
        this.isCommand = target instanceof Method method && NameGuesses.mayChangeReceiver(method);
    }

    /** All that {@link #afterCall} could look at, in a run that has left the call out. */
    RunResult withoutCall(RunRequest request) {
        Scenario scenario = request.scenario();
        observations = observer.start("", request.whole());
        monitor.enterLooking();
        scenario.sinks().forEach(this::make);
        // A call that throws has no follow-ups, so its effects are looked at as they are now.
        seeEffects(scenario, false);
        observer.lookIntoParts(true);
        seeInputs(scenario, true);
        if (!scenario.followUps().isEmpty() && !scenario.followsResult()) {
            observer.lookIntoParts(true);
            followUp(scenario);
        }
        Observation outcome = Observation.of(SideRunner.routeOfResult(scenario), Kind.NULL, "");
        return new RunResult(outcome, observations, List.of(), observer.finish(true));
    }

    /** What a stub finds is made only when it is asked for. */
    private void make(Local sink) {
        monitor.begin();
        try {
            evaluator.evaluate(sink);
        } catch (Throwable refused) {
            // Then the call was not given it either.
        }
    }

    /** What a caller can see once the call has ended. */
    RunResult afterCall(RunRequest request, CallEnding ending) {
        Scenario scenario = request.scenario();
        AccessPath route = SideRunner.routeOfResult(scenario);
        observations = observer.start(target.getName(), request.whole());
        monitor.enterLooking();
        if (ending.abnormal() != null) {
            observer.seeEnding(ending.abnormal(), route, ending.thrown(), false);
        } else {
            seeResult(target, ending.result(), route, false);
        }
        Observation outcome = observations.get(0);
        Reach reach = Reach.NONE;
        if (outcome.returned() || outcome.kind == Kind.THROWN) {
            evaluator.bind(scenario.result(), ending.result());
            reach = look(request, ending.thrown() != null);
        }
        return new RunResult(outcome, observations, monitor.marks(), reach);
    }

    /** The contracts of {@code hashCode} and of a comparison leave their numbers open. */
    private void seeResult(Executable method, @Nullable Object result, AccessPath route, boolean tainted) {
        if (result instanceof Integer number && isComparison(method)) {
            observer.see(Integer.signum(number), route, tainted);
            Observation magnitude = new Observation(route.key() + 1, Kind.VALUE, number, Form.AS_IS, "", route);
            magnitude.tainted = tainted;
            observations.add(magnitude.noting(Note.MAGNITUDE));
        } else if (method.getName().equals("hashCode") && method.getParameterCount() == 0) {
            observer.see(result, route, tainted).note = Note.HASH_CODE;
        } else {
            observer.see(result, route, tainted);
        }
    }

    private static boolean isComparison(Executable method) {
        Class<?> owner = method.getDeclaringClass();
        return !Members.isStatic(method)
                && switch (method.getName()) {
                    case "compareTo" -> method.getParameterCount() == 1;
                    case "compare" -> method.getParameterCount() == 2 && Comparator.class.isAssignableFrom(owner);
                    default -> false;
                };
    }

    private Reach look(RunRequest request, boolean threw) {
        Scenario scenario = request.scenario();
        Feedback feedback = request.feedback();
        long printed = shared.takePrinted();
        int queries = evaluator.queries();
        Call disturbance = scenario.disturbance();
        if (scenario.thorough()
                || isCommand
                || disturbance != null
                || !scenario.followUps().isEmpty()) {
            evaluator.lookups.startOtherMethods();
        }
        if (threw || (scenario.followUps().isEmpty() && disturbance == null)) {
            seeEffects(scenario, false);
            if (request.scope() != RunRequest.Scope.WITHOUT_LOOKING_AT_INPUTS) {
                seeInputs(scenario, scenario.thorough() || isCommand);
            }
        } else if (disturbance != null) {
            disturb(scenario, disturbance);
        } else {
            monitor.enterFollowUps(
                    feedback,
                    SharedApi.isJdk(scenario.followUps().get(0).target().getDeclaringClass()));
            followUp(scenario);
            monitor.report(feedback);
            monitor.enterLooking();
        }
        Reach reach = observer.finish(scenario.thorough());
        if (scenario.thorough()) {
            observations.add(note(scenario, Note.OUTPUT, printed));
            observations.add(note(scenario, Note.QUERIES, queries));
        }
        return reach;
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
                        evaluator.evaluate(publicStatics.get(i)),
                        AccessPath.from(publicStatics.get(i), STATICS + i),
                        tainted);
            } catch (Throwable uninitialised) {
                // The class failed to load, which the call has shown already.
            }
        }
    }

    private void see(@Nullable Expr expr, int key, boolean tainted) {
        if (expr instanceof Local local && evaluator.has(local)) {
            AccessPath route = AccessPath.from(local, key);
            if (key == RECEIVER) {
                observer.see(evaluator.valueOf(local), route, tainted);
            } else {
                observer.seeOwn(evaluator.valueOf(local), route, tainted);
            }
        }
    }

    /** Whether the object can be changed at all is no difference: only whether its keeper is changed with it. */
    private void disturb(Scenario scenario, Call disturbance) {
        monitor.begin();
        try {
            evaluator.evaluate(disturbance);
        } catch (Throwable unmodifiable) {
            // The example catches this too.
        }
        if (scenario.call().receiver() != null) {
            observer.forget();
            see(scenario.call().receiver(), RECEIVER, false);
        }
    }

    private void followUp(Scenario scenario) {
        observer.forget();
        boolean tainted = false;
        for (Iterator<Call> calls = scenario.followUps().iterator(); calls.hasNext(); ) {
            Call call = calls.next();
            AccessPath route = AccessPath.from(call, FOLLOW_UP);
            Object value = null;
            Throwable thrown = null;
            monitor.begin();
            try {
                value = evaluator.evaluate(call);
            } catch (Throwable e) {
                thrown = e;
            }
            Observation abnormal = monitor.abnormal(route, thrown);
            tainted |= monitor.metChange()
                    && !SharedApi.isJdk(call.target().getDeclaringClass())
                    && !call.target().equals(target);
            if (!tainted) {
                monitor.credit();
            }
            boolean last = !calls.hasNext();
            if (abnormal != null) {
                if (last && abnormal.kind == Kind.THROWN) {
                    observer.seeEnding(abnormal, route, thrown, tainted);
                }
                return;
            } else if (last) {
                seeResult(call.target(), value, route, tainted);
            }
        }
        seeEffects(scenario, tainted);
    }
}
