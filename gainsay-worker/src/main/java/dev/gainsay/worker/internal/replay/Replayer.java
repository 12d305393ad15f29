package dev.gainsay.worker.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.agent.internal.guard.GuardedJvm;
import dev.gainsay.agent.internal.guard.boot.Denied;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.sandbox.JdkState;
import dev.gainsay.agent.internal.simulation.SetOrder;
import dev.gainsay.agent.internal.simulation.SimulatingMain;
import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.agent.internal.simulation.SimulationWriter;
import dev.gainsay.agent.internal.simulation.SurroundingsUse;
import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.worker.internal.load.SideLoader;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.Ending;
import dev.gainsay.worker.internal.protocol.Ending.Kind;
import dev.gainsay.worker.internal.protocol.ReplayRequest;
import dev.gainsay.worker.internal.protocol.ReplayResult;
import dev.gainsay.worker.internal.protocol.ReplaySetup;
import dev.gainsay.worker.internal.protocol.ThrowSite;
import dev.gainsay.worker.internal.run.AbnormalEndings;
import dev.gainsay.worker.internal.run.AbnormalEndings.AbnormalEnding;
import dev.gainsay.worker.internal.run.HangDetector;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The main class of the guarded JVM in which compiled examples run, each time with classes that nothing has used. */
public final class Replayer implements SimulatingMain {
    /** So large that only a recursion with no end overflows it. */
    private static final long STACK_BYTES = 128L << 20;

    private static final int DEEP_FRAMES = 1000;
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private static final long POLL_MILLIS = 20;

    /** A thread that blocks in native code, or on a class that another initialises, counts as runnable but gets no processor. */
    private static final int POLLS_UNTIL_BLOCKED = 100;

    private static final int TOLERATED_THREADS = 32;

    private final List<ClassPath> classPaths = new ArrayList<>();
    private final List<Map<String, byte @Nullable []>> rewritten = new ArrayList<>();
    private final JdkState jdk;

    private Replayer(ReplaySetup setup) throws IOException {
        read(setup);
        PrintStream silence = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(silence);
        System.setErr(silence);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        jdk = new JdkState();
        GuardedJvm.arm(
                setup.classPaths().stream().flatMap(List::stream).map(Path::of).toList());
    }

    /** A further set-up has other classes on the same class paths. */
    private void read(ReplaySetup setup) {
        classPaths.forEach(ClassPath::close);
        classPaths.clear();
        rewritten.clear();
        for (List<String> entries : setup.classPaths()) {
            classPaths.add(new ClassPath(entries.stream().map(Path::of).toList()));
            rewritten.add(new ConcurrentHashMap<>());
        }
    }

    private ReplayRequest nextRequest(Channel parent) throws IOException {
        Serializable message = parent.receive(Serializable.class);
        while (message instanceof ReplaySetup setup) {
            read(setup);
            message = parent.receive(Serializable.class);
        }
        return (ReplayRequest) message;
    }

    @SuppressWarnings("SystemOut") // The parent shows what a JVM that failed has said.
    public static void main(String[] arguments) throws IOException {
        PrintStream err = System.err;
        Channel parent = Channel.toParent();
        try {
            Replayer replayer = new Replayer(parent.receive(ReplaySetup.class));
            ReplayResult replayed;
            do {
                Ending ending = replayer.replay(replayer.nextRequest(parent));
                SurroundingsUse use = Simulation.use();
                if (ending.kind() != Kind.HANGS) {
                    Simulation.end();
                }
                List<Thread> left = Guard.threads();
                replayed = new ReplayResult(
                        ending,
                        use,
                        ending.kind() == Kind.HANGS
                                || left.size() > TOLERATED_THREADS
                                || left.stream().anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE));
                parent.send(replayed);
            } while (!replayed.spent());
        } catch (EOFException done) {
            Guard.leave(0);
        } catch (Throwable failure) {
            failure.printStackTrace(err);
        } finally {
            Guard.leave(0);
        }
    }

    private Ending replay(ReplayRequest replay) throws InterruptedException {
        SideLoader loader = new SideLoader(
                classPaths.get(replay.side()),
                name -> replay.classes().containsKey(name)
                        ? SimulationWriter.rewriteExample(replay.classes().get(name))
                        : classFile(replay.side(), name));
        AtomicReference<Ending> ending = new AtomicReference<>(Ending.of(Kind.HANGS, ""));
        Thread thread = new Thread(null, () -> ending.set(run(loader, replay)), "main", STACK_BYTES);
        thread.setContextClassLoader(loader);
        SetOrder.vary(replay.round());
        Guard.takeAttempt();
        thread.start();
        await(thread, TimeUnit.MILLISECONDS.toNanos(replay.limitMillis()));
        Ending ended = Objects.requireNonNull(ending.get());
        if (ended.kind() == Kind.HANGS && replay.deepMillis() > 0 && mayOverflow(thread)) {
            await(thread, TimeUnit.MILLISECONDS.toNanos(replay.deepMillis()));
            Ending late = Objects.requireNonNull(ending.get());
            ended = late.detail().equals(StackOverflowError.class.getName()) ? late : ended;
        }
        JdkState.touch();
        jdk.restore();
        Denied attempt = Guard.takeAttempt();
        return attempt != null ? ending(Objects.requireNonNull(AbnormalEndings.of(attempt, null))) : ended;
    }

    /** Whether a thread is deep in a recursion, or has ended since. Its whole trace might not fit in the heap. */
    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    private static boolean mayOverflow(Thread thread) {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId(), DEEP_FRAMES);
        return info == null || info.getStackTrace().length == DEEP_FRAMES;
    }

    /** A thread that computes is timed by the processor that it got, so that a busy machine makes nothing hang. */
    private static void await(Thread thread, long limitNanos) throws InterruptedException {
        long waited = 0;
        long processor = 0;
        int idlePolls = 0;
        for (thread.join(POLL_MILLIS); thread.isAlive() && waited < limitNanos; thread.join(POLL_MILLIS)) {
            long now = HangDetector.processorNanos(thread);
            idlePolls = now == processor ? idlePolls + 1 : 0;
            processor = now;
            boolean waits = thread.getState() != Thread.State.RUNNABLE || idlePolls > POLLS_UNTIL_BLOCKED;
            waited += waits ? TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS) : 0;
            if (waited + processor >= limitNanos) {
                return;
            }
        }
    }

    private static Ending run(ClassLoader loader, ReplayRequest replay) {
        Simulation.begin(replay.given(), Replayer::isInitialising, null, replay.round());
        try {
            Object value = loader.loadClass(replay.main()).getMethod("run").invoke(null);
            return new Ending(Kind.RETURNS, Rendering.forReader(value), Rendering.plain(value));
        } catch (InvocationTargetException thrown) {
            Ending ending = ending(Objects.requireNonNull(AbnormalEndings.of(null, thrown.getTargetException())));
            return Replayer.class.desiredAssertionStatus() && ending.kind() == Kind.THROWS
                    ? traced(ending, thrown.getTargetException())
                    : ending;
        } catch (Throwable unreadable) {
            return Ending.of(Kind.UNKNOWN, unreadable.toString());
        }
    }

    /** The JDK's own initialisers do not count: they are not run anew for each replay. */
    private static boolean isInitialising() {
        return STACK.walk(
                frames -> frames.anyMatch(frame -> frame.getDeclaringClass().getClassLoader() instanceof SideLoader
                        && frame.getMethodName().equals("<clinit>")));
    }

    /** Assertions are on only in a check, where it matters which one failed. Identity hashes are left out of its message. */
    private static Ending traced(Ending ending, Throwable thrown) {
        String message = thrown instanceof AssertionError ? thrown.getMessage() : null;
        return new Ending(
                Kind.THROWS,
                ending.detail() + (message == null ? "" : ": " + message.replaceAll("@\\p{XDigit}{5,8}\\b", "")),
                thrown instanceof StackOverflowError ? "" : ThrowSite.of(thrown));
    }

    private static Ending ending(AbnormalEnding abnormal) {
        return Ending.of(
                switch (abnormal.kind()) {
                    case THROWN, OVERFLOWED -> Kind.THROWS;
                    case EXITED -> Kind.EXITS;
                    case BLOCKED -> Kind.BLOCKED;
                    default -> Kind.UNKNOWN;
                },
                abnormal.detail());
    }

    /** The only change to the code is that its surroundings are simulated. */
    private byte @Nullable [] classFile(int side, String name) {
        return rewritten.get(side).computeIfAbsent(name, any -> {
            byte[] bytes = classPaths.get(side).read(name);
            return bytes == null ? null : SimulationWriter.rewrite(bytes);
        });
    }
}
