package dev.gainsay.agent.internal.record;

import dev.gainsay.agent.internal.cover.RecordingScope;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.internal.search.Findings;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A test or a set-up, while it runs. */
public final class RunningTest {
    final String id;
    final String name;
    final String testClass;
    final boolean setUp;
    final RecordingScope scope;
    final Queue<TestRecord.Reach> reaches = new ConcurrentLinkedQueue<>();
    final Queue<TestRecord.Label> labels = new ConcurrentLinkedQueue<>();
    final Queue<String> observations = new ConcurrentLinkedQueue<>();
    volatile boolean passed = true;
    volatile boolean whole = true;
    private final long started = System.nanoTime();
    private long tries;
    private String evidence = "";

    /** The class is given by its binary name. */
    public RunningTest(String id, String name, String testClass, boolean setUp, @Nullable RunningTest parent) {
        this.id = id;
        this.name = name;
        this.testClass = testClass.replace('.', '/');
        this.setUp = setUp;
        scope = new RecordingScope(parent == null ? null : parent.scope);
    }

    synchronized void searched(Findings findings) {
        tries += findings.tries();
        if (findings.end() != Findings.End.PASSED) {
            return;
        } else if (!findings.proved() && !findings.exhausted()) {
            evidence = "sampled";
        } else if (evidence.isEmpty()) {
            evidence = findings.proved() ? "proved" : "exhausted";
        }
    }

    synchronized TestRecord.Work work() {
        return new TestRecord.Work(
                tries, setUp ? -1 : TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started), evidence);
    }

    public boolean isSetUp() {
        return setUp;
    }

    /** It, or one of its invocations, failed or was aborted. */
    public void fail() {
        passed = false;
    }

    /** Some of its invocations may not have run. */
    public void markPartial() {
        whole = false;
    }
}
