package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.worker.internal.protocol.Assignment;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Candidate;
import dev.gainsay.worker.internal.protocol.Channel;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps one worker busy, and starts another when it dies or a faster one is due. That starts from the inputs kept so far. */
public final class WorkerSupervisor implements Runnable {
    /** Starts a worker's JVM. */
    @FunctionalInterface
    public interface Starter {
        int MOST_TRIES = 3;

        ChildJvm start(List<String> options) throws IOException;

        /** A worker that has taken its set-up. One that is killed meanwhile, as when memory is short, is replaced. */
        default ChildJvm ready(List<String> options, WorkerSetup setup) throws IOException {
            for (int tries = 1; ; tries++) {
                ChildJvm worker = start(options);
                try {
                    worker.channel().send(setup);
                    worker.channel().receive(Boolean.class);
                    return worker;
                } catch (IOException died) {
                    worker.close();
                    if (tries == MOST_TRIES) {
                        throw died;
                    }
                }
            }
        }
    }

    private final int number;
    private final Starter starter;
    private final WorkerSetup setup;
    private final WorkQueue workQueue;
    private final ReplayQueue replays;
    private final Consumer<Throwable> fault;

    public WorkerSupervisor(
            int number,
            Starter starter,
            WorkerSetup setup,
            WorkQueue workQueue,
            ReplayQueue replays,
            Consumer<Throwable> fault) {
        this.number = number;
        this.starter = starter;
        this.setup = setup;
        this.workQueue = workQueue;
        this.replays = replays;
        this.fault = fault;
    }

    @Override
    public void run() {
        for (int restarts = 0; !workQueue.isOver(); restarts++) {
            boolean optimises = workQueue.favoursOptimisingCompiler();
            try (ChildJvm worker = starter.ready(optimises ? Worker.OPTIMISING : Worker.OPTIONS, setup)) {
                supervise(worker, new WorkQueue.WorkerKnowledge(number, restarts), optimises);
            } catch (IOException | RuntimeException | Error failure) {
                fault.accept(failure);
                return;
            } catch (InterruptedException over) {
                return;
            }
        }
    }

    private void supervise(ChildJvm worker, WorkQueue.WorkerKnowledge knowledge, boolean optimises)
            throws InterruptedException {
        for (Assignment assignment = workQueue.next(knowledge);
                assignment != null;
                assignment = workQueue.next(knowledge)) {
            long start = System.nanoTime();
            AssignmentResult progress = carryOut(worker.channel(), assignment);
            // A worker's first assignments load classes, which says nothing of the method.
            long millis = Math.min(
                    TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start),
                    progress != null && assignment.constants().isEmpty() ? Long.MAX_VALUE : 4 * assignment.millis());
            workQueue.finished(assignment, progress, millis);
            if (progress == null || (!optimises && workQueue.favoursOptimisingCompiler())) {
                return;
            }
        }
        worker.rest();
    }

    private @Nullable AssignmentResult carryOut(Channel worker, Assignment assignment) {
        try {
            worker.send(assignment);
            Serializable message = worker.receive(Serializable.class);
            while (message instanceof Candidate candidate) {
                replays.submit(assignment.target(), candidate);
                message = worker.receive(Serializable.class);
            }
            return (AssignmentResult) message;
        } catch (IOException died) {
            return null;
        }
    }
}
