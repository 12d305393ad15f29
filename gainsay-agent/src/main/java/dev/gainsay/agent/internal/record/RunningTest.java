package dev.gainsay.agent.internal.record;

import dev.gainsay.agent.internal.cover.RecordingScope;
import dev.gainsay.agent.internal.cover.TestRecord;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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

    /** The class is given by its binary name. */
    public RunningTest(String id, String name, String testClass, boolean setUp, @Nullable RunningTest parent) {
        this.id = id;
        this.name = name;
        this.testClass = testClass.replace('.', '/');
        this.setUp = setUp;
        scope = new RecordingScope(parent == null ? null : parent.scope);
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
