package dev.gainsay.worker.internal.mutant;

import dev.gainsay.agent.internal.cache.StaticFieldSnapshot;
import dev.gainsay.agent.internal.mutant.ClassMutations;
import dev.gainsay.agent.internal.mutant.MutantSwitch;
import dev.gainsay.agent.internal.mutant.MutantSwitchWriter;
import dev.gainsay.agent.internal.rewrite.Agent;
import dev.gainsay.worker.internal.protocol.MutantPlan;
import dev.gainsay.worker.internal.suite.SuiteServer;
import dev.gainsay.worker.internal.suite.TestProbe;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The main class of a JVM that holds all the mutants, and runs tests with one or none of them on. */
public final class MutantWorker implements TestProbe {
    private final MutantPlan plan;
    private final Map<String, MutantSwitchWriter.Switched> written = new ConcurrentHashMap<>();

    /** The static fields of the main classes that can change, as their initialisers left them. */
    private final Map<Field, StaticFieldSnapshot> pristine = new ConcurrentHashMap<>();

    private final Set<String> watched = ConcurrentHashMap.newKeySet();

    private volatile int on = MutantSwitch.OFF;

    private MutantWorker(MutantPlan plan) {
        this.plan = plan;
        MutantSwitch.prepare(plan.count(), this::initialised);
        // So that a counter, a queue or a builder in a static field can be looked into.
        Set<Module> gainsay = Set.of(StaticFieldSnapshot.class.getModule());
        Map<String, Set<Module>> opens = Stream.of(
                        "java.lang", "java.util", "java.util.concurrent", "java.util.concurrent.atomic")
                .collect(Collectors.toMap(name -> name, name -> gainsay));
        Agent.instrumentation().redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    }

    public static void main(String[] arguments) {
        Worker.serve(parent -> SuiteServer.serve(parent, plan -> new MutantWorker((MutantPlan) plan)));
    }

    @Override
    public byte[] rewrite(String binaryName, byte[] bytes, boolean isTest) {
        Map<Integer, Integer> ids = isTest ? Map.of() : plan.ids().getOrDefault(binaryName.replace('.', '/'), Map.of());
        MutantSwitchWriter.Switched switched = written.computeIfAbsent(
                binaryName, any -> MutantSwitchWriter.write(bytes, ids, plan.ids()::containsKey));
        switched.unswitched().forEach(MutantSwitch::decidedOnLoading);
        if (switched.unswitched().contains(on)) {
            int index = ids.keySet().stream()
                    .filter(each -> Objects.equals(ids.get(each), on))
                    .findFirst()
                    .orElseThrow();
            return MutantSwitchWriter.write(ClassMutations.apply(bytes, index), Map.of(), plan.ids()::containsKey)
                    .bytes();
        }
        return switched.bytes();
    }

    private void initialised(Class<?> type) {
        if (!plan.ids().containsKey(type.getName().replace('.', '/'))) {
            return;
        }
        try {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    StaticFieldSnapshot snapshot = new StaticFieldSnapshot(field);
                    if (snapshot.isMutable() && !snapshot.isOpaque()) {
                        pristine.put(field, snapshot);
                        watched.add(type.getName().replace('.', '/') + "." + field.getName());
                    }
                }
            }
        } catch (LinkageError typeOfAFieldIsMissing) {
            // Writes to its fields are seen all the same.
        }
    }

    @Override
    public void unloaded() {
        pristine.clear();
        watched.clear();
    }

    @Override
    public void before(@Nullable Serializable instruction) {
        MutantPlan.Choice choice = instruction instanceof MutantPlan.Choice given
                ? given
                : new MutantPlan.Choice(MutantSwitch.OFF, Long.MAX_VALUE);
        on = choice.mutant();
        MutantSwitch.start(on, choice.mostSteps());
    }

    @Override
    public Serializable after() {
        MutantSwitch.Tally tally = MutantSwitch.stop();
        boolean leftState = !watched.containsAll(tally.written())
                || pristine.entrySet().stream()
                        .anyMatch(field -> !field.getValue().isSame(new StaticFieldSnapshot(field.getKey())));
        return new MutantPlan.Reach(tally.reached(), tally.infected(), tally.early(), tally.steps(), leftState);
    }
}
