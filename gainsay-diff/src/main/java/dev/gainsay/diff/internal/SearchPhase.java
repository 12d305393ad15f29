package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.schedule.BackgroundProver;
import dev.gainsay.diff.internal.schedule.ProofGoal;
import dev.gainsay.diff.internal.schedule.ReplayQueue;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.diff.internal.schedule.WorkerSupervisor;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs the workers, the prover and the replays side by side, until the work queue is over. */
final class SearchPhase {
    /** How long after the budget the workers may go on shrinking, and the replays on confirming. */
    private static final Duration WORKERS_GRACE = Duration.ofSeconds(3);

    private static final Duration REPLAYS_GRACE = Duration.ofSeconds(12);
    private static final long POLL_MILLIS = 20;

    private final Options options;
    private final Listener listener;
    private final String found;
    private final BooleanSupplier interrupted;
    private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();

    /** {@code found} is said before the name of a method with a finding. */
    SearchPhase(Options options, Listener listener, String found, BooleanSupplier interrupted) {
        this.options = options;
        this.listener = listener;
        this.found = found;
        this.interrupted = interrupted;
    }

    /** The goal is null where nothing can be proved. */
    void run(
            WorkQueue workQueue,
            ChildJvms childJvms,
            WorkerSupervisor.Starter starter,
            WorkerSetup setup,
            Confirmer confirmer,
            @Nullable ProofGoal goal)
            throws IOException, InterruptedException {
        long deadline = workQueue.deadline();
        try (ReplayQueue replays = new ReplayQueue(
                        confirmer,
                        workQueue,
                        (target, example) -> {
                            listener.say(found + " " + target.name().brief());
                            if (listener.isEnough(example)) {
                                workQueue.stop();
                            }
                        },
                        fault::set);
                BackgroundProver unused = new BackgroundProver(workQueue, goal, listener::warn, fault::set)) {
            List<Thread> supervisors = new ArrayList<>();
            while (!workQueue.isOver() && goesOn()) {
                // Workers join one by one, so that the first finding does not wait for JVMs that it has no need of.
                if (supervisors.size() < options.jobs() && (supervisors.isEmpty() || workQueue.needsAnotherWorker())) {
                    Thread supervisor = new Thread(
                            new WorkerSupervisor(supervisors.size(), starter, setup, workQueue, replays, fault::set),
                            "gainsay-supervisor");
                    supervisor.setDaemon(true);
                    supervisor.start();
                    supervisors.add(supervisor);
                }
                listener.update(
                        1
                                - (deadline - System.nanoTime())
                                        / (double) options.budget().toNanos(),
                        workQueue.status());
                Thread.sleep(POLL_MILLIS);
            }
            long end = Math.min(deadline, System.nanoTime());
            await(() -> supervisors.stream().noneMatch(Thread::isAlive), end + WORKERS_GRACE.toNanos());
            await(replays::drain, end + REPLAYS_GRACE.toNanos());
            Throwable failure = fault.get();
            if (interrupted.getAsBoolean()) {
                workQueue.stop();
            } else if (failure != null && childJvms.complaints().contains(OutOfMemoryError.class.getName())) {
                throw new BadInput(
                        "A worker ran out of memory as it started: give it more, as with --jvm-option=-Xmx2g.",
                        failure);
            } else if (failure != null) {
                throw new IllegalStateException("A worker could not be run. " + childJvms.complaints(), failure);
            }
        }
    }

    private boolean goesOn() {
        return !interrupted.getAsBoolean() && fault.get() == null;
    }

    private void await(BooleanSupplier done, long until) throws InterruptedException {
        while (!done.getAsBoolean() && goesOn() && System.nanoTime() - until < 0) {
            Thread.sleep(POLL_MILLIS);
        }
    }
}
