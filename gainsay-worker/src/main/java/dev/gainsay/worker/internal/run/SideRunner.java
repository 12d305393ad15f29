package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.probe.Probes;
import dev.gainsay.agent.internal.sandbox.Sandbox;
import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.internal.cost.Meter;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.worker.internal.observe.AccessPath;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.run.RunRequest.Scope;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.scenario.SharedApi;
import dev.gainsay.worker.internal.world.DrawnSurroundings;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs one method's scenarios on a side in this JVM: prepares, calls, looks, and puts static state back. */
public final class SideRunner implements Runner {
    /** What the call is made on and with. */
    @SuppressWarnings("ArrayRecordComponent") // It is handed straight to reflection, and never compared.
    private record Operands(
            @Nullable Object receiver, @Nullable Object[] arguments) {}

    private final LoadedSide side;
    private final SharedJvmState shared;
    private final HangDetector hangs;
    private final SharedApi api;
    private final Class<?> owner;
    private final Executable target;
    private final RunMonitor monitor;
    private LoadedSide.Loaded loaded;
    private ScenarioObserver observer;
    private @Nullable Throwable thrownByCall;
    private @Nullable Meter meter;
    private long mostCounted;
    private Meter.@Nullable Usage usage;
    /** Whether some scenario has met a change only after the call, so that every scenario must be played to its end. */
    private boolean changesLater;

    /** Whether the last run left a library's static state for later ones. */
    private boolean keptLibraryState;

    public SideRunner(
            LoadedSide side,
            SharedJvmState shared,
            HangDetector hangs,
            SharedApi api,
            Class<?> owner,
            Executable target) {
        this.side = side;
        this.shared = shared;
        this.hangs = hangs;
        this.api = api;
        this.owner = owner;
        this.target = target;
        this.monitor = new RunMonitor(side, hangs);
        this.loaded = side.loaded();
        this.observer = link();
    }

    public Class<?> owner() {
        return owner;
    }

    /** The same for another method of the class. */
    public SideRunner of(Method sibling) {
        return new SideRunner(side, shared, hangs, api, owner, sibling);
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
        return AccessPath.from(scenario.result(), ScenarioObserver.RESULT);
    }

    private ScenarioObserver link() {
        if (target instanceof Method method) {
            loaded.linker().redirect(method, owner);
        }
        return new ScenarioObserver(loaded, monitor, shared, api, owner, target);
    }

    @Override
    public RunResult run(RunRequest request) {
        DrawnSurroundings surroundings = request.scenario().surroundings();
        int classesBefore = side.classesLoaded();
        RunResult result = surroundings.hasNewClasses()
                ? side.withNewClasses(() -> simulate(request, false))
                : simulateKeepingSetUp(request);
        if (loaded.initialisers().areUsed()) {
            surroundings.sawInitialisersAsk();
        }
        surroundings.saw(result.use(), side.classesLoaded() - classesBefore);
        return result;
    }

    /**
     * What a library sets up is kept only if the input then gives the same again. A name that it had registered, say,
     * would make all later inputs fail on both sides alike.
     */
    private RunResult simulateKeepingSetUp(RunRequest request) {
        RunResult result = simulate(request, true);
        if (!keptLibraryState) {
            return result;
        }
        RunRequest again = new RunRequest(
                request.scenario(),
                request.tape(),
                request.steps(),
                request.scope(),
                null,
                request.used(),
                request.whole());
        if (result.isSameAs(simulate(again, false))) {
            return result;
        }
        side.stopKeepingLibraryState();
        return simulate(again, false);
    }

    private RunResult simulate(RunRequest request, boolean mayKeep) {
        setUp(request);
        try {
            RunResult result = perform(request);
            boolean looked = !result.observations().isEmpty() || request.scope() == Scope.WITHOUT_CALL;
            return SurroundingsObservations.addedTo(result, looked, Simulation.use())
                    .after(
                            loaded.evaluator().lookups.all(),
                            loaded.evaluator().commands.ofCall());
        } finally {
            tearDown(request.scenario().surroundings().given(), mayKeep);
        }
    }

    private void setUp(RunRequest request) {
        if (!loaded.equals(side.loaded())) {
            loaded = side.loaded();
            observer = link();
        }
        Thread.currentThread().setContextClassLoader(loaded.linker().loader());
        Sandbox.journalTo(loaded.statics());
        DrawnSurroundings surroundings = request.scenario().surroundings();
        Simulation.begin(
                surroundings.given(),
                Probes::isInitialising,
                surroundings.hasNewClasses() ? null : loaded.initialisers(),
                0);
        Guard.takeAttempt();
        loaded.evaluator().reset(request.used(), request.scenario().asked());
        boolean normal = request.scope() == Scope.WITH_NORMAL_COMMANDS;
        loaded.evaluator().lookups.reset(api, normal || request.scope() == Scope.WITH_LOOKUP_KEYS);
        loaded.evaluator().commands.reset(normal);
        thrownByCall = null;
    }

    private void tearDown(Surroundings given, boolean mayKeep) {
        monitor.stop();
        hangs.leave();
        Simulation.end();
        keptLibraryState = mayKeep
                && monitor.finishedLongWork()
                && given.files().isEmpty()
                && given.env().isEmpty()
                && given.properties().isEmpty()
                && loaded.statics().keepFirstUseOfLibraries();
        loaded.statics().restore();
        shared.restore();
    }

    private RunResult perform(RunRequest request) {
        Scenario scenario = request.scenario();
        AccessPath route = routeOfResult(scenario);
        Operands operands = null;
        Throwable refusal = null;
        monitor.enterPreparation(request.steps(), request.feedback());
        try {
            operands = prepare(scenario);
        } catch (Throwable thrown) {
            refusal = thrown;
        }
        Observation unprepared = monitor.abnormal(route, refusal);
        if (unprepared != null) {
            return new RunResult(Observation.of(route, Kind.UNKNOWN, whyUnprepared(unprepared)), List.of());
        } else if (request.scope() == Scope.PREPARE) {
            return new RunResult(Observation.of(route, Kind.NULL, ""), List.of());
        }
        monitor.report(request.feedback());
        if (request.scope() == Scope.WITHOUT_CALL) {
            return observer.withoutCall(request);
        }
        return observe(request, route, call(request, route, Objects.requireNonNull(operands)));
    }

    private Operands prepare(Scenario scenario) throws Throwable {
        Evaluator evaluator = loaded.evaluator();
        for (Expr preparation : scenario.preparations()) {
            evaluator.evaluate(preparation);
        }
        Operands operands = new Operands(evaluator.receiver(scenario.call()), evaluator.arguments(scenario.call()));
        requireMade(scenario.call(), operands.arguments());
        return operands;
    }

    /** A getter that happens to give null would pass one in disguise, and make a long example of a dull finding. */
    private static void requireMade(Call call, @Nullable Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] == null && call.arguments().get(i) instanceof Local) {
                throw new Discard("a factory that gives null");
            }
        }
    }

    private static String whyUnprepared(Observation ending) {
        return switch (ending.kind) {
            case UNKNOWN -> ending.detail;
            case THROWN -> "building its receiver or arguments throws " + ending.detail;
            default -> "building its receiver or arguments has a side effect or does not end";
        };
    }

    private CallEnding call(RunRequest request, AccessPath route, Operands operands) {
        Object result = null;
        shared.takePrinted();
        loaded.evaluator().startCall();
        monitor.enterCall(request.steps(), request.feedback());
        if (meter != null) {
            meter.start(mostCounted);
        }
        try {
            result = loaded.evaluator().invoke(request.scenario().call(), operands.receiver(), operands.arguments());
        } catch (Throwable thrown) {
            thrownByCall = thrown;
        }
        loaded.evaluator().endCall(thrownByCall);
        usage = meter == null ? null : meter.stop();
        Observation abnormal = monitor.abnormal(route, thrownByCall);
        monitor.credit();
        monitor.report(request.feedback());
        return new CallEnding(result, thrownByCall, abnormal);
    }

    private RunResult observe(RunRequest request, AccessPath route, CallEnding ending) {
        boolean metByCall = !monitor.marks().isEmpty();
        if (request.scope() == Scope.CALL || (request.scope() == Scope.IF_CHANGED && !metByCall && !changesLater)) {
            Observation abnormal = ending.abnormal();
            return new RunResult(abnormal != null ? abnormal : Observation.of(route, Kind.OBJECT, ""), monitor.marks());
        }
        RunResult result = observer.afterCall(request, ending);
        changesLater |= !metByCall && !monitor.marks().isEmpty();
        return result;
    }
}
