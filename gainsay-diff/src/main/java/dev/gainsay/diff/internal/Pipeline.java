package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.schedule.BackgroundProver;
import dev.gainsay.diff.internal.schedule.ProofGoal;
import dev.gainsay.diff.internal.schedule.ReplayQueue;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.diff.internal.schedule.WorkerSupervisor;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What {@code diff} and {@code check} have in common: workers search, a prover proves, and findings are replayed. */
final class Pipeline {
    /** How long after the budget the workers may go on shrinking, and the replays on confirming. */
    private static final Duration WORKERS_GRACE = Duration.ofSeconds(3);

    private static final Duration REPLAYS_GRACE = Duration.ofSeconds(12);
    private static final long POLL_MILLIS = 20;

    private final Options options;
    private final Listener listener;
    private final String found;
    private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();
    private volatile boolean interrupted;

    /** Takes what to say before the name of a method with a finding. */
    Pipeline(Options options, Listener listener, String found) {
        this.options = options;
        this.listener = listener;
        this.found = found;
    }

    void interrupt() {
        interrupted = true;
    }

    boolean wasInterrupted() {
        return interrupted;
    }

    void requireFixtures(List<Codebase> sides) {
        for (String fixture : options.fixtures()) {
            if (!sides.stream().allMatch(side -> side.isVisible(fixture.replace('.', '/'), true))) {
                throw new BadInput(
                        "--fixtures " + fixture + " is no public class" + (sides.size() > 1 ? " on both sides" : "")
                                + ": give its binary name, and if need be its folder with --class-path.");
            }
        }
    }

    /** Takes no goal where nothing can be proved. */
    void explore(
            WorkQueue workQueue,
            ChildJvms childJvms,
            WorkerSupervisor.Hiring hiring,
            WorkerSetup setup,
            Confirmer confirmer,
            @Nullable ProofGoal goal)
            throws IOException, InterruptedException {
        long deadline = workQueue.deadline();
        try (ReplayQueue replays = new ReplayQueue(
                        confirmer,
                        workQueue,
                        (target, example) ->
                                listener.say(found + " " + target.name().brief()),
                        fault::set);
                BackgroundProver unused = new BackgroundProver(workQueue, goal, listener::warn, fault::set)) {
            List<Thread> supervisors = new ArrayList<>();
            while (!workQueue.isOver() && goesOn()) {
                // Workers join one by one, so that the first finding does not wait for JVMs that it has no need of.
                if (supervisors.size() < options.jobs() && (supervisors.isEmpty() || workQueue.needsHands())) {
                    Thread supervisor = new Thread(
                            new WorkerSupervisor(supervisors.size(), hiring, setup, workQueue, replays, fault::set),
                            "gainsay-foreman");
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
            if (interrupted) {
                workQueue.stop();
            } else if (failure != null) {
                throw new IllegalStateException("A worker could not be run. " + childJvms.complaints(), failure);
            }
        }
    }

    private boolean goesOn() {
        return !interrupted && fault.get() == null;
    }

    private void await(BooleanSupplier done, long until) throws InterruptedException {
        while (!done.getAsBoolean() && goesOn() && System.nanoTime() - until < 0) {
            Thread.sleep(POLL_MILLIS);
        }
    }
}
