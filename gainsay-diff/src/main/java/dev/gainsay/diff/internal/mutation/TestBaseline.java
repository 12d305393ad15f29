package dev.gainsay.diff.internal.mutation;

import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.worker.internal.protocol.MutantPlan.Reach;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import dev.gainsay.worker.internal.protocol.TestOutcome.TestEnding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** What one module's tests do with no mutant on. Each runs twice, which shows the flaky, and what is set up only once. */
final class TestBaseline {
    /**
     * A test that passes.
     *
     * @param infected the mutants that it could kill when all is set up
     * @param setUp the mutants in code that ran only once, for its class or for another since the classes were loaded
     * @param millis with all set up
     */
    record Passing(TestCase test, BitSet reached, BitSet infected, BitSet setUp, long steps, long millis) {}

    /** A test that the guard stopped, or that did not end, and the mutants that it had reached by then. */
    record Stopped(TestCase test, BitSet reached) {}

    private static final int MOST_VISITORS = 6;

    /** After a few test classes whose first test takes so long, as when a framework starts, the rest share their set-up. */
    private static final long SLOW_SET_UP_MILLIS = 3000;

    private static final int MOST_SLOW_SET_UPS = 3;

    private final Filter filter;
    private final Map<String, String> leftOut;
    private final List<Passing> passing = new ArrayList<>();
    private final List<Stopped> stopped = new ArrayList<>();
    private final BitSet once = new BitSet();
    private final Set<String> testMethods = ConcurrentHashMap.newKeySet();
    private final Map<MutantJvm, BitSet> setUps = new HashMap<>();
    private int slowSetUps;
    private long slowestMillis;
    private long mostSteps;

    /** Tests that cannot be used are put in {@code leftOut}, which any thread may write. */
    TestBaseline(Filter filter, Map<String, String> leftOut) {
        this.filter = filter;
        this.leftOut = leftOut;
    }

    /** Several threads may call this at once. {@code tags} chooses among the tests of the class, unless it is empty. */
    void measure(MutantJvm jvm, String type, String tags, BooleanSupplier interrupted) throws IOException {
        startClass(jvm);
        TestOutcome listing = jvm.list(type, tags);
        noteSetUp(jvm, MutantJvm.reach(listing).early());
        if (!listing.passed()) {
            leaveOut(new TestCase("", type, "", type), listing);
        }
        listing.parts().forEach(test -> testMethods.add(test.type() + "#" + test.method()));
        Map<TestCase, TestOutcome> failures = new LinkedHashMap<>();
        for (TestCase test : listing.parts()) {
            if (!interrupted.getAsBoolean() && filter.admits(test.type(), test.method())) {
                measure(jvm, test).ifPresent(failure -> failures.put(test, failure));
            }
        }
        if (!failures.isEmpty() && !passInOrder(jvm, type, tags, failures)) {
            for (Map.Entry<TestCase, TestOutcome> failure : failures.entrySet()) {
                leaveOut(Objects.requireNonNullElse(failure.getValue().failed(), failure.getKey()), failure.getValue());
                for (TestCase part : failure.getValue().parts()) {
                    measure(jvm, part).ifPresent(outcome -> leaveOut(part, outcome));
                }
            }
        }
    }

    /** Tests that build on one another pass only as a class, which then counts as one test. */
    private boolean passInOrder(MutantJvm jvm, String type, String tags, Map<TestCase, TestOutcome> failures)
            throws IOException {
        if (failures.values().stream().anyMatch(TestBaseline::wasStopped)) {
            return false;
        }
        String id = failures.keySet().iterator().next().id().replaceFirst("^([^/]*/[^/]*)/.*", "$1");
        TestCase whole = new TestCase(id, type, "", type, tags);
        TestOutcome first = jvm.runPlain(whole);
        TestOutcome second = first.passed() ? jvm.runPlain(whole) : first;
        if (second.passed()) {
            add(jvm, whole, first, second);
        }
        return second.passed();
    }

    /** Gives the outcome if it fails at once. */
    private Optional<TestOutcome> measure(MutantJvm jvm, TestCase test) throws IOException {
        TestOutcome first = jvm.runPlain(test);
        Reach reach = MutantJvm.reach(first);
        noteSetUp(jvm, reach.early());
        if (first.status() == TestEnding.SKIPPED) {
            return Optional.empty();
        } else if (!first.passed()) {
            return Optional.of(first);
        }
        // A test that reaches no mutant may still rest on what another has set up.
        TestOutcome second = reach.reached().isEmpty() ? first : jvm.runPlain(test);
        if (second.passed()) {
            add(jvm, test, first, second);
        } else {
            leftOut.put(test.name(), "it is flaky: it passed, and then failed with " + second.reason());
        }
        return Optional.empty();
    }

    /** With classes that nothing has used, a test class shows all the set-up that it rests on, and no other. */
    private synchronized void startClass(MutantJvm jvm) {
        BitSet before = setUps.getOrDefault(jvm, new BitSet());
        boolean afresh = slowSetUps < MOST_SLOW_SET_UPS;
        if (afresh && !before.isEmpty()) {
            jvm.reload();
        }
        setUps.put(jvm, afresh ? new BitSet() : (BitSet) before.clone());
    }

    private synchronized BitSet noteSetUp(MutantJvm jvm, BitSet mutants) {
        once.or(mutants);
        BitSet setUp = Objects.requireNonNull(setUps.get(jvm));
        setUp.or(mutants);
        return setUp;
    }

    private synchronized void add(MutantJvm jvm, TestCase test, TestOutcome first, TestOutcome second) {
        Reach before = MutantJvm.reach(first);
        Reach after = MutantJvm.reach(second);
        BitSet onlyFirst = (BitSet) before.infected().clone();
        onlyFirst.andNot(after.infected());
        onlyFirst.or(before.early());
        BitSet setUp = noteSetUp(jvm, onlyFirst);
        slowSetUps += first.millis() - second.millis() > SLOW_SET_UP_MILLIS ? 1 : 0;
        BitSet reached = (BitSet) before.reached().clone();
        reached.or(after.reached());
        passing.add(new Passing(test, reached, after.infected(), setUp, after.steps(), second.millis()));
        slowestMillis = Math.max(slowestMillis, first.millis());
        mostSteps = Math.max(mostSteps, before.steps() - after.steps());
    }

    private static boolean wasStopped(TestOutcome outcome) {
        return outcome.status() != TestEnding.FAILED || !outcome.denied().isEmpty();
    }

    private synchronized void leaveOut(TestCase test, TestOutcome outcome) {
        if (wasStopped(outcome)) {
            stopped.add(new Stopped(test, MutantJvm.reach(outcome).reached()));
            leftOut.put(
                    test.name(),
                    outcome.denied().isEmpty() ? outcome.reason() : "the guard stopped it from " + outcome.denied());
        } else {
            leftOut.put(test.name(), "it fails with no mutant: " + outcome.reason());
        }
    }

    /** What follows is for when all has been measured. */
    List<Passing> passing() {
        return passing;
    }

    List<Stopped> stopped() {
        return stopped;
    }

    /** Those that gave it another value come first, then those that ran it, then those that ran one of {@code near}. */
    List<TestCase> visitors(Mutant mutant, BitSet near) {
        return passing.stream()
                .filter(each -> each.reached.intersects(near))
                .sorted(Comparator.comparing((Passing each) -> !each.infected.get(mutant.id))
                        .thenComparing(each -> !each.reached.get(mutant.id))
                        .thenComparingInt(each -> each.reached.cardinality())
                        .thenComparing(each -> each.test.name()))
                .limit(MOST_VISITORS)
                .map(Passing::test)
                .toList();
    }

    boolean isTest(String type, String method) {
        return testMethods.contains(type + "#" + method);
    }

    /** Whether a mutant acts in code that tests share but run only once: an initialiser, or a framework's start. */
    boolean setsUp(Mutant mutant) {
        return once.get(mutant.id);
    }

    List<Passing> restingOn(Mutant mutant) {
        return passing.stream().filter(each -> each.setUp.get(mutant.id)).toList();
    }

    /** The most that setting up can add to a test. */
    long setUpMillis() {
        return slowestMillis;
    }

    long setUpSteps() {
        return mostSteps;
    }
}
