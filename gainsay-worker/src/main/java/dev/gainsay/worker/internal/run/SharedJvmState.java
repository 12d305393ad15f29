package dev.gainsay.worker.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.probe.Probes;
import dev.gainsay.agent.internal.sandbox.JdkState;
import dev.gainsay.internal.tape.Chance;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** What all sides in a guarded JVM share: the standard streams, the JDK's settings and the threads left running. */
public final class SharedJvmState {
    private static final int TOLERATED_THREADS = 8;

    private final JdkState jdk;
    private long printed;

    /** Replaces the standard streams. */
    public SharedJvmState() {
        PrintStream digest = new PrintStream(
                new OutputStream() {
                    @Override
                    public void write(int value) {
                        printed = Chance.mix(printed + (value & 0xFF) + 1);
                    }
                },
                true,
                UTF_8);
        System.setOut(digest);
        System.setErr(digest);
        System.setIn(InputStream.nullInputStream());
        Thread.setDefaultUncaughtExceptionHandler((thread, ignored) -> {});
        jdk = new JdkState();
    }

    /** A hash of what has been printed since the last call. */
    long takePrinted() {
        long hash = printed;
        printed = 0;
        return hash;
    }

    public void restore() {
        jdk.restore();
        if (Guard.threads().size() > TOLERATED_THREADS) {
            endThreads();
        }
    }

    /** Ends the threads that the code left running, as far as they run code with probes. Returns how many there were. */
    public int endThreads() {
        List<Thread> threads = Guard.threads();
        Probes.banish(threads);
        threads.forEach(Thread::interrupt);
        return threads.size();
    }
}
