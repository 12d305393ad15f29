package dev.gainsay.diff.internal.mutation;

import dev.gainsay.agent.internal.mutant.MutantSwitch;
import dev.gainsay.diff.internal.suite.TestJvm;
import dev.gainsay.worker.internal.protocol.MutantPlan;
import dev.gainsay.worker.internal.protocol.MutantPlan.Reach;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import dev.gainsay.worker.internal.protocol.TestRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** Runs tests with a mutant on or none, and has the classes loaded anew wherever a run may have left something behind. */
final class MutantJvm implements AutoCloseable {
    private static final int OFF = MutantSwitch.OFF;

    /** For a test with no mutant on. */
    private static final long LIMIT_MILLIS = Duration.ofMinutes(2).toMillis();

    private static final Reach NOTHING = new Reach(new BitSet(), new BitSet(), new BitSet(), 0, false);

    private final TestJvm jvm;

    /** The tests that have run since the classes were loaded, so that all that they set up once is in place. */
    private final Set<String> warm = new HashSet<>();

    private boolean spoilt;

    /** The mutant that may have had a hand in what was set up. */
    private int builtIn = OFF;

    MutantJvm(TestJvm jvm) {
        this.jvm = jvm;
    }

    static Reach reach(TestOutcome outcome) {
        return outcome.fromProbe() instanceof Reach reach ? reach : NOTHING;
    }

    TestOutcome list(String type, String tags) throws IOException {
        return note(jvm.list(type, tags, LIMIT_MILLIS));
    }

    TestOutcome runPlain(TestCase test) throws IOException {
        return run(test, new MutantPlan.Choice(OFF, Long.MAX_VALUE), LIMIT_MILLIS, false);
    }

    /** {@code setsUp} says that the mutant lies in code that runs only once, such as a static initialiser. */
    TestOutcome run(TestCase test, MutantPlan.Choice choice, long limitMillis, boolean setsUp) throws IOException {
        boolean fresh = needsReload(choice.mutant());
        if (fresh) {
            forget();
        }
        boolean isFirst = warm.add(test.id());
        TestOutcome outcome = jvm.run(new TestRequest(test, limitMillis, fresh, choice));
        if ((setsUp && isFirst) || reach(outcome).early().get(Math.max(0, choice.mutant()))) {
            builtIn = choice.mutant();
        }
        return note(outcome);
    }

    private TestOutcome note(TestOutcome outcome) {
        spoilt |= reach(outcome).leftState();
        if (outcome.spent()) {
            forget();
        }
        return outcome;
    }

    private boolean needsReload(int mutant) {
        return spoilt || (builtIn != OFF && builtIn != mutant);
    }

    boolean isWarm(TestCase test, int mutant) {
        return warm.contains(test.id()) && !needsReload(mutant);
    }

    /** The next test gets classes that nothing has used. */
    void reload() {
        spoilt = true;
    }

    private void forget() {
        warm.clear();
        spoilt = false;
        builtIn = OFF;
    }

    /** The next test gets a new JVM, and the project's files as they were. */
    @Override
    public void close() {
        jvm.close();
        forget();
    }
}
