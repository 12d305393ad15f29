package dev.gainsay.diff.internal.work;

import dev.gainsay.bytecode.internal.guard.GuardedJvm;
import dev.gainsay.bytecode.internal.guard.boot.Guard;
import dev.gainsay.diff.internal.jvm.Channel;
import dev.gainsay.diff.internal.run.Surroundings;
import dev.gainsay.diff.internal.run.Watchdog;
import java.io.EOFException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The main class of a worker. It does as it is told until its input ends, or until it can no longer be trusted. */
public final class Worker {
    /** How a worker's JVM is started. Exceptions are thrown by the million, and only their classes matter. */
    public static final List<String> OPTIONS = List.of(
            "-Xms128m",
            "-XX:TieredStopAtLevel=1",
            "-XX:MaxJavaStackTraceDepth=4",
            "-XX:-ShowCodeDetailsInExceptionMessages",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote");

    /**
     * For a long search of a few small methods, whose speed the optimising compiler doubles. Where much code runs, as in a
     * parser or among hundreds of methods, compiling it costs more than a minute's search gains.
     */
    public static final List<String> OPTIMISING = Stream.concat(
                    OPTIONS.stream(), Stream.of("-XX:TieredStopAtLevel=4", "-XX:-OmitStackTraceInFastThrow"))
            .toList();

    private static final long STACK_BYTES = 1 << 20;

    private final Channel parent;
    private final @Nullable Channel twin;
    private final Surroundings surroundings = new Surroundings();
    private final Workshop workshop;
    /** When memory is short, a search starts again. */
    private final Map<Integer, SoftReference<Examination>> examinations = new HashMap<>();

    private final Map<Integer, Workshop.Bench> benches = new HashMap<>();
    private final Map<Integer, List<Object>> constants = new HashMap<>();

    private Worker(Channel parent) throws IOException {
        this.parent = parent;
        Watchdog watchdog = new Watchdog(() -> Guard.leave(1));
        Setup setup = parent.receive(Setup.class);
        this.twin = setup.twin().isEmpty() ? null : startTwin(setup);
        this.workshop = new Workshop(setup, surroundings, watchdog);
        GuardedJvm.arm(setup.sides().stream()
                .flatMap(side -> side.classPath().stream())
                .map(Path::of)
                .toList());
        parent.send(true);
    }

    public static void main(String[] arguments) {
        serve(parent -> new Worker(parent).serve());
    }

    /** All that a guarded JVM does for its parent. */
    public interface Service {
        void render(Channel parent) throws IOException;
    }

    /** Ends the JVM when the service or its input ends. */
    @SuppressWarnings("SystemOut") // The parent shows what a worker that failed to start has said.
    public static void serve(Service service) {
        PrintStream err = System.err;
        new Thread(
                        null,
                        () -> {
                            try {
                                service.render(Channel.toParent());
                            } catch (EOFException done) {
                                Guard.leave(0);
                            } catch (Throwable failure) {
                                failure.printStackTrace(err);
                            } finally {
                                Guard.leave(1);
                            }
                        },
                        "main",
                        STACK_BYTES)
                .start();
    }

    private static Channel startTwin(Setup setup) throws IOException {
        Process process = new ProcessBuilder(setup.twin())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Channel channel = new Channel(process.getInputStream(), process.getOutputStream());
        channel.send(setup.withoutTwin());
        channel.receive(Boolean.class);
        return channel;
    }

    /** Threads that will not end count against the guard's limit, so a worker with many gives way to a new one. */
    private void serve() throws IOException {
        int threads = 0;
        while (threads < Guard.MAX_THREADS) {
            Serializable message = parent.receive(Serializable.class);
            if (message instanceof Twin.Errand errand) {
                Workshop.Bench bench =
                        benches.computeIfAbsent(errand.target().id(), any -> workshop.bench(errand.target()));
                parent.send(bench.sides().get(0).run(errand.order(bench.scenarios())));
            } else if (message instanceof Recount recount) {
                parent.send(recount.in(workshop));
            } else {
                parent.send(pursue((Assignment) message));
                threads = surroundings.endThreads();
            }
        }
    }

    private Progress pursue(Assignment assignment) throws IOException {
        if (assignment.reload()) {
            workshop.reload();
        }
        int id = assignment.target().id();
        List<Candidate> candidates = new ArrayList<>();
        Progress progress;
        try {
            Examination examination =
                    examinations.containsKey(id) ? examinations.get(id).get() : null;
            if (examination == null) {
                examination = workshop.examination(
                        assignment, constants.computeIfAbsent(id, any -> assignment.constants()), twin);
                examinations.put(id, new SoftReference<>(examination));
            }
            progress = examination.pursue(assignment, candidates::add);
        } catch (Workshop.Unfit unfit) {
            progress = Progress.hopeless(String.valueOf(unfit.getMessage()));
        } catch (UncheckedIOException twinDied) {
            throw twinDied.getCause();
        } catch (RuntimeException | LinkageError | StackOverflowError fault) {
            progress = Progress.hopeless("Gainsay failed on it, which is worth reporting: " + fault + " at "
                    + Arrays.toString(fault.getStackTrace()));
        }
        workshop.addEverPassed(progress.everPassed());
        for (Candidate candidate : candidates) {
            parent.send(candidate);
        }
        return progress;
    }
}
