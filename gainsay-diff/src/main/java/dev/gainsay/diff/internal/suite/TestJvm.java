package dev.gainsay.diff.internal.suite;

import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.SuiteSetup;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import dev.gainsay.worker.internal.protocol.TestRequest;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one module's tests, one at a time. A JVM that a test ends or spoils is replaced, and its files are restored, so
 * that the test costs only itself. It serves one thread.
 */
public final class TestJvm implements AutoCloseable {
    /** Tests are short and many, so the optimising compiler would not pay. They expect assertions and stack traces. */
    private static final List<String> OPTIONS = List.of(
            "-ea",
            "-Xms128m",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=128m",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote");

    private final ChildJvms childJvms;
    private final TestSuite suite;
    private final PrivateCopy copy;
    private final Probe probe;
    private final long seed;
    private @Nullable ChildJvm running;

    /**
     * What rewrites the project's classes.
     *
     * @param main a main class that hands its {@code TestProbe} to {@code SuiteServer}
     * @param setup what it makes that from
     */
    public record Probe(Class<?> main, Serializable setup) {}

    /** The copy is made in {@code scratch}, which the caller deletes. */
    public TestJvm(ChildJvms childJvms, TestSuite suite, Probe probe, long seed, Path scratch) throws IOException {
        this.childJvms = childJvms;
        this.suite = suite;
        this.probe = probe;
        this.seed = seed;
        copy = new PrivateCopy(
                suite, Files.createTempDirectory(scratch, "tests").toRealPath());
    }

    /** The outcome's parts are the tests of a class. Listing them can run the project's code, as JUnit 4 does. */
    public TestOutcome list(String type, long limitMillis) throws IOException {
        return list(type, "", limitMillis);
    }

    /** The same for the tests that match a tag expression, unless that is empty. */
    public TestOutcome list(String type, String tags, long limitMillis) throws IOException {
        return run(new TestRequest(new TestCase("", type, "", type, tags), limitMillis, false, null));
    }

    /** It fails only if no JVM can be started. */
    public TestOutcome run(TestRequest request) throws IOException {
        Channel channel = open().channel();
        TestOutcome outcome;
        try {
            channel.send(request);
            outcome = channel.receive(TestOutcome.class);
        } catch (IOException died) {
            outcome = TestOutcome.of(TestOutcome.TestEnding.CRASHED, "it ended its JVM", List.of(), null);
        }
        if (outcome.spent()) {
            close();
        }
        return outcome;
    }

    private ChildJvm open() throws IOException {
        if (running == null) {
            copy.restore();
            List<String> options = new ArrayList<>(OPTIONS);
            options.addAll(List.of(
                    "-Duser.home=" + copy.home(), "-Djava.io.tmpdir=" + copy.home(), "-Dbasedir=" + copy.module()));
            running = childJvms.start(childJvms
                    .command(suite.environment(), options, probe.main())
                    .directory(copy.module().toFile()));
            running.channel().send(setup());
            running.channel().receive(Boolean.class);
        }
        return running;
    }

    private SuiteSetup setup() {
        List<Path> tests = List.of(copy.tests());
        List<Path> classes = List.of(copy.classes());
        return new SuiteSetup(
                names(Stream.of(tests, classes, suite.dependencies())),
                names(Stream.of(classes, suite.siblings())),
                names(Stream.of(tests)),
                copy.root().toString(),
                seed,
                probe.setup());
    }

    private static List<String> names(Stream<List<Path>> entries) {
        return entries.flatMap(List::stream).map(Path::toString).toList();
    }

    /** Ends the JVM. A further test gets a new one, and the files as they were at first. */
    @Override
    public void close() {
        if (running != null) {
            running.close();
            running = null;
        }
    }
}
