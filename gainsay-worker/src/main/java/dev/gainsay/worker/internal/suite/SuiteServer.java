package dev.gainsay.worker.internal.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.guard.boot.PrivateFolders;
import dev.gainsay.agent.internal.rewrite.Agent;
import dev.gainsay.agent.internal.sandbox.JdkState;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.SuiteSetup;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import dev.gainsay.worker.internal.protocol.TestOutcome.TestEnding;
import dev.gainsay.worker.internal.protocol.TestRequest;
import dev.gainsay.worker.internal.run.HangDetector;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import net.bytebuddy.agent.Installer;

/** Runs tests one at a time as it is told, each on a thread of its own, until it can no longer be trusted. */
@SuppressWarnings("SystemOut") // silenced, never printed to
public final class SuiteServer {
    private static final long POLL_MILLIS = 20;

    /** The limit is on processor time, but a test that gets none at all must end too. */
    private static final int PATIENCE = 10;

    private static final long INTERRUPT_MILLIS = 500;

    private final TestProbe probe;
    private final SuiteLoaders loaders;
    private final JdkState jdk;

    private SuiteServer(SuiteSetup setup, TestProbe probe) throws IOException {
        this.probe = probe;
        loaders = new SuiteLoaders(setup, probe);
        // Mockito looks here before it tries to attach, which would take a socket or a process.
        Installer.premain("", Agent.instrumentation());
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        System.setIn(InputStream.nullInputStream());
        System.setProperty("java.class.path", String.join(File.pathSeparator, setup.classPath()));
        jdk = new JdkState();
        PrivateFolders.arm(List.of(Path.of(setup.writable())));
    }

    /** For a main class to give to {@code Worker.serve}. The probe is made from {@link SuiteSetup#forProbe}. */
    public static void serve(Channel parent, Function<Serializable, TestProbe> probes) throws IOException {
        SuiteSetup setup = parent.receive(SuiteSetup.class);
        SuiteServer server = new SuiteServer(setup, probes.apply(setup.forProbe()));
        parent.send(true);
        TestOutcome outcome;
        do {
            outcome = server.answer(parent.receive(TestRequest.class));
            parent.send(outcome);
        } while (!outcome.spent());
    }

    private TestOutcome answer(TestRequest request) throws IOException {
        if (request.fresh()) {
            loaders.reload();
        }
        FutureTask<TestOutcome> task = new FutureTask<>(() -> carryOut(request.test()));
        Thread thread = new Thread(task, "main");
        thread.setContextClassLoader(loaders.project());
        Guard.takeAttempt();
        probe.before(request.forProbe());
        long start = System.nanoTime();
        thread.start();
        TestOutcome ended = await(thread, task, request.limitMillis());
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        Serializable recorded = probe.after();
        JdkState.touch();
        jdk.restore();
        Denied attempt = Guard.takeAttempt();
        return new TestOutcome(
                ended.status(),
                ended.reason(),
                ended.parts(),
                ended.failed(),
                attempt == null ? "" : describe(attempt),
                millis,
                recorded,
                !task.isDone() || Guard.threads().size() > Guard.MAX_THREADS / 2 || isShortOfMemory());
    }

    private static String describe(Denied attempt) {
        return attempt.effect() == Denied.Effect.EXIT ? TestOutcome.EXIT : String.valueOf(attempt.getMessage());
    }

    private TestOutcome carryOut(TestCase test) throws ReflectiveOperationException {
        if (test.id().equals(TestCase.PLAIN)) {
            loaders.project().loadClass(test.type()).getMethod(test.method()).invoke(null);
            return TestOutcome.of(TestEnding.PASSED, "", List.of(), null);
        }
        TestFramework framework = loaders.framework();
        return test.id().isEmpty()
                ? TestOutcome.of(
                        TestEnding.PASSED,
                        "",
                        framework.list(loaders.project().loadClass(test.type()), test.tags()),
                        null)
                : framework.run(test);
    }

    private static TestOutcome await(Thread thread, FutureTask<TestOutcome> task, long limitMillis) {
        long start = System.nanoTime();
        long waited = 0;
        try {
            for (thread.join(POLL_MILLIS); thread.isAlive(); thread.join(POLL_MILLIS)) {
                waited += thread.getState() == Thread.State.RUNNABLE ? 0 : POLL_MILLIS;
                long used = waited + TimeUnit.NANOSECONDS.toMillis(HangDetector.processorNanos(thread));
                if (used > limitMillis
                        || TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) > PATIENCE * limitMillis) {
                    thread.interrupt();
                    thread.join(INTERRUPT_MILLIS);
                    return TestOutcome.of(
                            TestEnding.TIMED_OUT, "it ran for over " + limitMillis + " ms", List.of(), null);
                }
            }
            return task.get();
        } catch (ExecutionException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return TestOutcome.of(TestEnding.FAILED, cause.toString(), List.of(), null);
        } catch (InterruptedException e) {
            return TestOutcome.of(TestEnding.TIMED_OUT, "it interrupted Gainsay", List.of(), null);
        }
    }

    /** Libraries keep what belongs to classes that have been unloaded, as Spring keeps its contexts. */
    private static boolean isShortOfMemory() {
        Runtime runtime = Runtime.getRuntime();
        LongSupplier percent = () -> (runtime.totalMemory() - runtime.freeMemory()) * 100 / runtime.maxMemory();
        if (percent.getAsLong() < 85) {
            return false;
        }
        System.gc();
        return percent.getAsLong() > 60;
    }
}
