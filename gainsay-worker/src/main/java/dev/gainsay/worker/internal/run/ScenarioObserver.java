package dev.gainsay.worker.internal.run;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.guide.Feedback;
import dev.gainsay.worker.internal.observe.AccessPath;
import dev.gainsay.worker.internal.observe.Observation;
import dev.gainsay.worker.internal.observe.Observation.Form;
import dev.gainsay.worker.internal.observe.Observation.Kind;
import dev.gainsay.worker.internal.observe.Observation.Note;
import dev.gainsay.worker.internal.observe.Observer;
import dev.gainsay.worker.internal.scenario.InputPlans;
import dev.gainsay.worker.internal.scenario.NameGuesses;
import dev.gainsay.worker.internal.scenario.Scenario;
import dev.gainsay.worker.internal.scenario.SharedApi;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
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
    private static final int SINKS = 400;
    private static final int STATICS = 1000;

    private final Evaluator evaluator;
    private final RunMonitor monitor;
    private final SharedJvmState shared;
    private final Observer observer;
    private final Executable target;
    private final List<Read> publicStatics;
    private final boolean isCommand;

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
                .flatMap(member -> member instanceof Field field && InputPlans.isVariable(field)
                        ? Stream.of(new Read(field, null))
                        : Stream.empty())
                .toList();
        this.isCommand = target instanceof Method method && NameGuesses.mayChangeReceiver(method);
    }

    /** All that {@link #afterCall} could look at, in a run that has left the call out. */
    List<Observation> withoutCall(Scenario scenario) {
        List<Observation> observations = observer.start("");
        monitor.enterLooking();
        seeInputs(scenario, true);
        if (scenario.followUps().isEmpty() || scenario.followsResult()) {
            seeEffects(scenario, false);
        } else {
            observer.finish(true);
            followUp(scenario, observations);
        }
        observer.finish(true);
        return observations;
    }

    /** What a caller can see once the call has ended. The first observation is of how it ended. */
    List<Observation> afterCall(Scenario scenario, CallEnding ending, @Nullable Feedback feedback) {
        List<Observation> observations = observer.start(target.getName());
        monitor.enterLooking();
        Observation outcome = ending.abnormal();
        if (outcome != null) {
            observations.add(outcome);
        } else {
            outcome = observer.see(ending.result(), SideRunner.routeOfResult(scenario), false);
            if (target.getName().equals("hashCode") && target.getParameterCount() == 0) {
                outcome.note = Note.HASH_CODE;
            }
        }
        if (outcome.returned() || outcome.kind == Kind.THROWN) {
            evaluator.bind(scenario.result(), ending.result());
            look(scenario, ending.thrown(), observations, feedback);
        }
        return observations;
    }

    private void look(
            Scenario scenario,
            @Nullable Throwable thrown,
            List<Observation> observations,
            @Nullable Feedback feedback) {
        long printed = shared.takePrinted();
        int queries = evaluator.queries();
        Call disturbance = scenario.disturbance();
        if (thrown != null || (scenario.followUps().isEmpty() && disturbance == null)) {
            seeEffects(scenario, false);
            seeInputs(scenario, scenario.thorough() || isCommand);
        } else if (disturbance != null) {
            disturb(scenario, disturbance);
        } else {
            monitor.enterFollowUps(
                    feedback,
                    SharedApi.isJdk(scenario.followUps().get(0).target().getDeclaringClass()));
            followUp(scenario, observations);
            monitor.report(feedback);
            monitor.enterLooking();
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
        monitor.begin();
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
            observer.see(evaluator.valueOf(local), AccessPath.from(local, key), tainted);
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

    private void followUp(Scenario scenario, List<Observation> observations) {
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
}
