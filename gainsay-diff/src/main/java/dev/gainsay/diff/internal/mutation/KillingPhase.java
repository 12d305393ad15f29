package dev.gainsay.diff.internal.mutation;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.bytecode.internal.program.Program;
import dev.gainsay.diff.internal.Listener;
import dev.gainsay.diff.internal.Options;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.suite.TestChoice;
import dev.gainsay.diff.internal.suite.TestJvm;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.mutant.MutantWorker;
import dev.gainsay.worker.internal.protocol.MutantPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has each module's tests try the mutants on its class path. */
final class KillingPhase {
    /** A further JVM pays for its start only with about so many mutants to try. */
    private static final int MUTANTS_FOR_A_JVM = 40;

    private final MutationScope scope;
    private final Options options;
    private final Listener listener;
    private final SortedMap<String, String> leftOut = new ConcurrentSkipListMap<>();
    private final SurvivorSeeds seeds;
    private volatile boolean interrupted;
    private volatile @Nullable ChildJvms running;
    private volatile @Nullable SortedMap<String, String> leftOutWhenInterrupted;
    private int usableTests;

    KillingPhase(MutationScope scope, Options options, SurvivorSeeds seeds, Listener listener) {
        this.seeds = seeds;
        this.scope = scope;
        this.options = options;
        this.listener = listener;
    }

    /** By name, the tests that were not used, and why. */
    SortedMap<String, String> leftOut() {
        return Objects.requireNonNullElse(leftOutWhenInterrupted, leftOut);
    }

    /** A test whose JVM is ended here has not failed. */
    void interrupt() {
        leftOutWhenInterrupted = new TreeMap<>(leftOut());
        interrupted = true;
        Stream.ofNullable(running).forEach(ChildJvms::close);
    }

    /** {@code count} is more than the highest id. */
    void run(List<Mutant> mutants, int count, Path scratch) throws IOException, InterruptedException {
        try (ChildJvms childJvms = new ChildJvms(scratch)) {
            running = childJvms;
            boolean anyRan = false;
            for (TestSuite suite : scope.suites()) {
                List<Mutant> open = mutants.stream()
                        .filter(mutant -> mutant.isOpen() && isOnClassPath(mutant, suite))
                        .toList();
                if (!open.isEmpty() && !interrupted) {
                    anyRan = true;
                    run(suite, open, plan(suite, open, count), childJvms, scratch);
                }
            }
            if (anyRan && usableTests == 0 && !interrupted) {
                throw noTests();
            }
            if (anyRan) {
                scope.suites().forEach(this::noteUnreadSettings);
            }
            mutants.forEach(mutant -> mutant.tried = !interrupted);
        }
    }

    private void noteUnreadSettings(TestSuite suite) {
        for (String setting : new TestChoice(suite.choice()).unread()) {
            leftOut.put(
                    "none by " + setting,
                    "this setting of the build cannot be read, so a test that it leaves out may have killed a mutant");
        }
    }

    private BadInput noTests() {
        if (leftOut.isEmpty()) {
            return new BadInput(
                    "No tests were found: mutate runs the Jupiter and JUnit 4 tests that the build chooses.");
        }
        return new BadInput(
                "No test passes: mend them first. Of " + leftOut.firstKey() + ", " + leftOut.get(leftOut.firstKey()));
    }

    private static boolean isOnClassPath(Mutant mutant, TestSuite suite) {
        return mutant.origin.build().subject().stream()
                .anyMatch(entry ->
                        suite.classes().contains(entry) || suite.siblings().contains(entry));
    }

    private static MutantPlan plan(TestSuite suite, List<Mutant> mutants, int count) {
        Map<String, Map<Integer, Integer>> ids = new HashMap<>();
        try (ClassPath main = new ClassPath(Stream.concat(suite.classes().stream(), suite.siblings().stream())
                .toList())) {
            main.files().keySet().stream()
                    .filter(Program::isClass)
                    .forEach(file -> ids.put(Program.className(file), new HashMap<>()));
        }
        mutants.forEach(
                mutant -> Objects.requireNonNull(ids.get(mutant.origin.type())).put(mutant.fault.order(), mutant.id));
        return new MutantPlan(ids, count);
    }

    private void run(TestSuite suite, List<Mutant> mutants, MutantPlan plan, ChildJvms childJvms, Path scratch)
            throws IOException, InterruptedException {
        List<MutantJvm> jvms = new ArrayList<>();
        try {
            while (jvms.size() < Math.min(options.jobs(), 1 + mutants.size() / MUTANTS_FOR_A_JVM)) {
                TestJvm.Probe probe = new TestJvm.Probe(MutantWorker.class, plan);
                jvms.add(new MutantJvm(new TestJvm(childJvms, suite, probe, options.seed(), scratch)));
            }
            TestBaseline baseline = measure(suite, jvms);
            usableTests += baseline.passing().size() + baseline.stopped().size();
            kill(baseline, mutants, jvms);
            listener.say("The tests have killed "
                    + mutants.stream().filter(mutant -> !mutant.isOpen()).count() + " of " + mutants.size());
            jvms.forEach(MutantJvm::close);
            StoppedTests.castDoubt(suite, baseline, mutants);
            recordSeeds(suite, baseline, mutants, childJvms, scratch);
        } catch (IOException e) {
            if (!interrupted) {
                throw new IllegalStateException("The tests could not be run. " + childJvms.complaints(), e);
            }
        } finally {
            jvms.forEach(MutantJvm::close);
        }
    }

    private void recordSeeds(
            TestSuite suite, TestBaseline baseline, List<Mutant> mutants, ChildJvms childJvms, Path scratch)
            throws IOException {
        Map<String, BitSet> byMethod = new HashMap<>();
        mutants.forEach(mutant -> byMethod.computeIfAbsent(mutant.origin.method(), any -> new BitSet())
                .set(mutant.id));
        List<Mutant> open = mutants.stream()
                .filter(mutant -> mutant.isOpen() && mutant.visitors.isEmpty())
                .toList();

        if (options.budget().compareTo(SurvivorPhase.SHORTEST_TURN) >= 0) {
            open.forEach(mutant -> mutant.visitors =
                    baseline.visitors(mutant, Objects.requireNonNull(byMethod.get(mutant.origin.method()))));
            seeds.record(suite, open, options.seed(), childJvms, scratch, () -> interrupted);
        }
    }

    private TestBaseline measure(TestSuite suite, List<MutantJvm> jvms) throws IOException, InterruptedException {
        TestBaseline baseline = new TestBaseline(scope.tests(), leftOut);
        TestChoice choice = new TestChoice(suite.choice());
        List<String> classes =
                suite.classNames().stream().filter(choice::admits).toList();
        AtomicInteger done = new AtomicInteger();
        listener.say("Running the tests" + (scope.suites().size() > 1 ? " of " + suite.folder() : ""));
        Lanes.run(jvms, classes, () -> interrupted, (jvm, type) -> {
            baseline.measure(jvm, type, choice.tags(type), () -> interrupted);
            listener.update(done.incrementAndGet() / (double) classes.size(), "of the test classes have run");
        });
        return baseline;
    }

    private void kill(TestBaseline baseline, List<Mutant> mutants, List<MutantJvm> jvms)
            throws IOException, InterruptedException {
        listener.say("Trying " + mutants.size() + " mutants with "
                + baseline.passing().size() + " tests");
        MutantKiller killer = new MutantKiller(baseline, leftOut, scope.claims());
        AtomicInteger done = new AtomicInteger();
        AtomicInteger killed = new AtomicInteger();
        List<Mutant> open = mutants;
        while (!open.isEmpty() && !interrupted) {
            Lanes.run(jvms, open, () -> interrupted, (jvm, mutant) -> {
                killer.attack(jvm, mutant, () -> interrupted);
                listener.update(
                        done.incrementAndGet() / (double) mutants.size(),
                        killed.addAndGet(mutant.isOpen() ? 0 : 1) + " of " + done + " mutants are killed");
            });
            // A test that has since shown itself flaky has killed nothing.
            open = mutants.stream()
                    .filter(mutant -> leftOut.containsKey(mutant.resultSoFar().test()))
                    .toList();
            open.forEach(mutant -> mutant.result = null);
        }
        BitSet reached = new BitSet();
        baseline.passing().stream()
                .filter(passing -> !leftOut.containsKey(passing.test().name()))
                .forEach(passing -> reached.or(passing.reached()));
        mutants.forEach(mutant -> mutant.reached |= reached.get(mutant.id) || baseline.setsUp(mutant));
    }
}
