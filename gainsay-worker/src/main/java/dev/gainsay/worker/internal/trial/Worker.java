package dev.gainsay.worker.internal.trial;

import dev.gainsay.agent.internal.guard.GuardedJvm;
import dev.gainsay.agent.internal.guard.boot.Guard;
import dev.gainsay.agent.internal.simulation.SimulatingMain;
import dev.gainsay.worker.internal.protocol.Assignment;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Candidate;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.CoverageRequest;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.run.HangDetector;
import dev.gainsay.worker.internal.run.SharedJvmState;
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
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The main class of a worker. It does as it is told until its input ends, or until it can no longer be trusted. */
public final class Worker implements SimulatingMain {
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
    private final @Nullable Channel remoteSide;
    private final SharedJvmState surroundings = new SharedJvmState();
    private final HangDetector watchdog = new HangDetector(() -> Guard.leave(1));
    private WorkerState workerState;
    /** When memory is short, a search starts again. */
    private final Map<Integer, SoftReference<MethodSearch>> methodSearches = new HashMap<>();

    private final Map<Integer, WorkerState.MethodRunners> runnersById = new HashMap<>();
    private final Map<Integer, List<Object>> constants = new HashMap<>();

    private Worker(Channel parent) throws IOException {
        this.parent = parent;
        WorkerSetup setup = parent.receive(WorkerSetup.class);
        this.remoteSide = setup.remoteSide().isEmpty() ? null : startTwin(setup);
        this.workerState = new WorkerState(setup, surroundings, watchdog);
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

    private static Channel startTwin(WorkerSetup setup) throws IOException {
        Process process = new ProcessBuilder(setup.remoteSide())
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
            if (message instanceof RemoteSide.RemoteRun remoteRun) {
                WorkerState.MethodRunners runners = runnersFor(remoteRun.target(), remoteRun.seeds());
                parent.send(runners.sides().get(0).run(remoteRun.order(runners.scenarios())));
            } else if (message instanceof WorkerSetup setup) {
                startOver(setup);
            } else if (message instanceof CoverageRequest recount) {
                parent.send(CoverageCounter.count(recount, workerState));
            } else {
                parent.send(pursue((Assignment) message));
                threads = surroundings.endThreads();
            }
        }
    }

    /** For other classes on the same class paths, which are all that the guard lets it read. */
    private void startOver(WorkerSetup setup) throws IOException {
        Stream.of(methodSearches, runnersById, constants).forEach(Map::clear);
        workerState.close();
        workerState = new WorkerState(setup, surroundings, watchdog);
        parent.send(true);
    }

    private WorkerState.MethodRunners runnersFor(Target target, @Nullable List<Seed> more) {
        if (more == null) {
            return runnersById.computeIfAbsent(target.id(), any -> workerState.runners(target));
        }
        List<Seed> seeds = workerState.seedsOf(target);
        more.stream().filter(seed -> !seeds.contains(seed)).forEach(seeds::add);
        return runnersById.computeIfAbsent(~target.id(), any -> workerState.runners(target, seeds));
    }

    private AssignmentResult pursue(Assignment assignment) throws IOException {
        if (assignment.reload()) {
            workerState.reload();
        }
        int id = assignment.searchId();
        List<Seed> seeds = workerState.seedsOf(assignment.target());
        seeds.addAll(Objects.requireNonNullElse(assignment.seeds(), List.of()));
        List<Candidate> candidates = new ArrayList<>();
        AssignmentResult progress;
        try {
            MethodSearch methodSearch =
                    methodSearches.containsKey(id) ? methodSearches.get(id).get() : null;
            if (methodSearch == null) {
                methodSearch = workerState.methodSearch(
                        assignment, constants.computeIfAbsent(id, any -> assignment.constants()), remoteSide);
                methodSearches.put(id, new SoftReference<>(methodSearch));
            }
            progress = methodSearch.pursue(assignment, assignment.seeds() == null ? List.of() : seeds, candidates::add);
        } catch (WorkerState.Unfit unfit) {
            progress = AssignmentResult.hopeless(String.valueOf(unfit.getMessage()));
        } catch (UncheckedIOException twinDied) {
            throw twinDied.getCause();
        } catch (RuntimeException | LinkageError | StackOverflowError fault) {
            progress = AssignmentResult.hopeless("Gainsay failed on it, which is worth reporting: " + fault + " at "
                    + Arrays.toString(fault.getStackTrace()));
        }
        workerState.addEverPassed(progress.everPassed());
        for (Candidate candidate : candidates) {
            parent.send(candidate);
        }
        return progress;
    }
}
