package dev.gainsay.diff.internal.mutation;

import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.mutation.TestBaseline.Passing;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.MutantPlan;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import dev.gainsay.worker.internal.protocol.TestOutcome.TestEnding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Runs one module's tests against a mutant until one kills it. A kill counts only if the same test passes in the same
 * JVM with the mutant off. Several threads may use it at once.
 */
final class MutantKiller {
    /** A run is endless once it takes so many times the steps of the real code, and then some. */
    private static final long STEP_FACTOR = 20;

    private static final long SPARE_STEPS = 2_000_000;

    /** Time is the limit only for what has no steps: waiting, and loops in libraries. */
    private static final long TIME_FACTOR = 3;

    private static final long SPARE_MILLIS = 4000;

    /** A test's first kills are repeated, until it is unlikely to fail by chance. */
    private static final int KILLS_TO_TRUST = 2;

    private final TestBaseline baseline;
    private final Map<String, String> leftOut;
    private final Map<String, Grade> claims;
    private final Map<Integer, List<Passing>> infecting = new HashMap<>();
    private final Map<String, Integer> kills = new ConcurrentHashMap<>();
    private final Map<MethodName, Set<String>> killersByMethod = new ConcurrentHashMap<>();

    MutantKiller(TestBaseline baseline, Map<String, String> leftOut, Map<String, Grade> claims) {
        this.claims = claims;
        this.baseline = baseline;
        this.leftOut = leftOut;
        for (Passing passing : baseline.passing()) {
            passing.infected().stream()
                    .forEach(id -> infecting
                            .computeIfAbsent(id, any -> new ArrayList<>())
                            .add(passing));
        }
    }

    /** Gives the mutant its result if it is killed. */
    void attack(MutantJvm jvm, Mutant mutant, BooleanSupplier interrupted) throws IOException {
        if (!attack(jvm, mutant, infecting.getOrDefault(mutant.id, List.of()), interrupted)
                && baseline.setsUp(mutant)) {
            // Only the first test to need what was set up ran the mutant.
            jvm.reload();
            attack(jvm, mutant, baseline.restingOn(mutant), interrupted);
        }
    }

    private boolean attack(MutantJvm jvm, Mutant mutant, List<Passing> tests, BooleanSupplier interrupted)
            throws IOException {
        Set<String> killers =
                killersByMethod.computeIfAbsent(mutant.fault.method(), any -> ConcurrentHashMap.newKeySet());
        for (Passing passing : likeliestFirst(tests, mutant, Set.copyOf(killers))) {
            if (interrupted.getAsBoolean()) {
                return false;
            } else if (!leftOut.containsKey(passing.test().name()) && kills(jvm, mutant, passing)) {
                killers.add(passing.test().name());
                return true;
            }
        }
        return false;
    }

    /** Tests that have a grade to earn by it, its killer in an earlier run, the killers of its neighbours, the tests named for its class, and the quick. */
    private List<Passing> likeliestFirst(List<Passing> tests, Mutant mutant, Set<String> neighbours) {
        String earlier = mutant.earlier == null ? "" : mutant.earlier.test();
        String type = Nests.top(mutant.origin.type()).replaceFirst(".*/", "");
        return tests.stream()
                .sorted(Comparator.<Passing, Grade>comparing(
                                each -> claims.getOrDefault(each.test().name(), Grade.INCOMPLETE))
                        .reversed()
                        .thenComparing(each -> !earlier.startsWith(each.test().name()))
                        .thenComparing(each -> !neighbours.contains(each.test().name()))
                        .thenComparing(each -> !each.test().type().contains(type))
                        .thenComparingLong(Passing::millis))
                .toList();
    }

    private boolean kills(MutantJvm jvm, Mutant mutant, Passing passing) throws IOException {
        Attempt attempt = new Attempt(jvm, mutant, passing);
        Optional<String> failure = attempt.withMutant();
        if (failure.isEmpty()) {
            return false;
        }
        String name = passing.test().name();
        if (!attempt.passesPlain()) {
            // This mutant or an earlier one has left something behind that no static field of the project shows.
            if (!attempt.passesAfresh()) {
                leftOut.put(name, "it is flaky: it passed, and later failed with no mutant");
                return false;
            }
            failure = attempt.withMutant();
            jvm.reload();
        } else if (kills.merge(name, 1, Integer::sum) <= KILLS_TO_TRUST && attempt.ending == TestEnding.FAILED) {
            if (baseline.setsUp(mutant)) {
                jvm.reload();
            }
            failure = attempt.withMutant();
            if (failure.isEmpty()) {
                kills.remove(name);
            }
        }
        if (failure.isPresent() && attempt.isGuardsDoing()) {
            mutant.doubt = "with it, the guard stopped " + name + " from " + attempt.denied;
            return false;
        }
        failure.ifPresent(
                how -> mutant.result = new MutantResult(mutant.fault, MutantVerdict.KILLED, name, how, List.of()));
        return failure.isPresent();
    }

    /** One test against one mutant. */
    private final class Attempt {
        private final MutantJvm jvm;
        private final Mutant mutant;
        private final Passing passing;
        private TestCase test;
        private TestEnding ending = TestEnding.PASSED;
        private String denied = "";
        private String deniedAnyway = "";

        Attempt(MutantJvm jvm, Mutant mutant, Passing passing) {
            this.jvm = jvm;
            this.mutant = mutant;
            this.passing = passing;
            this.test = passing.test();
        }

        /** How the test fails, if it does. */
        Optional<String> withMutant() throws IOException {
            boolean warm = jvm.isWarm(test, mutant.id);
            long steps = STEP_FACTOR * (passing.steps() + (warm ? 0 : baseline.setUpSteps())) + SPARE_STEPS;
            long millis = TIME_FACTOR * (passing.millis() + (warm ? 0 : baseline.setUpMillis())) + SPARE_MILLIS;
            TestOutcome outcome =
                    jvm.run(test, new MutantPlan.Choice(mutant.id, steps), millis, baseline.setsUp(mutant));
            ending = outcome.status();
            denied = outcome.denied();
            test = Objects.requireNonNullElse(outcome.failed(), test);
            if (MutantJvm.reach(outcome).steps() > steps || ending == TestEnding.TIMED_OUT) {
                return Optional.of("it hangs");
            }
            return outcome.passed() || ending == TestEnding.SKIPPED ? Optional.empty() : Optional.of(outcome.reason());
        }

        boolean passesPlain() throws IOException {
            TestOutcome outcome = jvm.runPlain(test);
            if (outcome.status() == TestEnding.SKIPPED && !test.equals(passing.test())) {
                // The mutant made up the invocation.
                test = passing.test();
                outcome = jvm.runPlain(test);
            }
            deniedAnyway = outcome.denied();
            return outcome.passed();
        }

        boolean passesAfresh() throws IOException {
            test = passing.test();
            jvm.reload();
            if (!passesPlain()) {
                jvm.close();
                if (!passesPlain()) {
                    return false;
                }
            }
            if (baseline.setsUp(mutant)) {
                jvm.reload();
            }
            return true;
        }

        /** Ending the JVM would fail the test outside the guard as well. Any other effect might not. */
        boolean isGuardsDoing() {
            return !denied.isEmpty() && deniedAnyway.isEmpty() && !denied.equals(TestOutcome.EXIT);
        }
    }
}
