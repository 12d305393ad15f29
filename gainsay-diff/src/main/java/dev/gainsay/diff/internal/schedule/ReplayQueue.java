package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.worker.internal.protocol.Candidate;
import dev.gainsay.worker.internal.protocol.Target;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Has candidates confirmed in the background. Those that may hang have a queue of their own, and hold up no other. */
public final class ReplayQueue implements AutoCloseable {
    private final Confirmer confirmer;
    private final WorkQueue workQueue;
    private final BiConsumer<Target, ReplayedExample> firstFinding;
    private final Consumer<Throwable> fault;
    private final ExecutorService quick = Executors.newSingleThreadExecutor(ReplayQueue::daemon);
    private final ExecutorService slow = Executors.newSingleThreadExecutor(ReplayQueue::daemon);

    /** A queue that tells one listener of each method's first finding, and another of a fault in Gainsay. */
    public ReplayQueue(
            Confirmer confirmer,
            WorkQueue workQueue,
            BiConsumer<Target, ReplayedExample> firstFinding,
            Consumer<Throwable> fault) {
        this.confirmer = confirmer;
        this.workQueue = workQueue;
        this.firstFinding = firstFinding;
        this.fault = fault;
        quick.execute(() -> {
            try {
                confirmer.warmUp();
            } catch (IOException over) {
                // The first replay tries again.
            }
        });
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "gainsay-replays");
        thread.setDaemon(true);
        return thread;
    }

    synchronized void submit(Target target, Candidate candidate) {
        if (!quick.isShutdown() && workQueue.admit(target, candidate)) {
            (candidate.slow() ? slow : quick).execute(() -> confirm(target, candidate));
        }
    }

    private void confirm(Target target, Candidate candidate) {
        try {
            ReplayedExample example = candidate.listings().stream()
                    .map(listing -> confirmer.confirm(listing, target.inPackage(), candidate.slow()))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
            if (!Thread.currentThread().isInterrupted()
                    && workQueue.replayed(target, candidate, example)
                    && example != null) {
                firstFinding.accept(target, example);
            }
        } catch (RuntimeException | Error e) {
            fault.accept(e);
        }
    }

    /** Accepts no more candidates, and says whether all that it has are done. */
    public synchronized boolean drain() {
        quick.shutdown();
        slow.shutdown();
        return quick.isTerminated() && slow.isTerminated();
    }

    @Override
    public synchronized void close() {
        quick.shutdownNow();
        slow.shutdownNow();
    }
}
