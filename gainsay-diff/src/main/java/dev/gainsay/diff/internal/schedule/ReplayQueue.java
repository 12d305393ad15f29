package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.worker.internal.protocol.Candidate;
import dev.gainsay.worker.internal.protocol.Target;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Has candidates confirmed in the background, each method's first before any method's second. Those that may hang have a
 * queue of their own, and hold up no other.
 */
public final class ReplayQueue implements AutoCloseable {
    private final Confirmer confirmer;
    private final WorkQueue workQueue;
    private final BiConsumer<Target, ReplayedExample> firstFinding;
    private final Consumer<Throwable> fault;
    private final TurnTakingExecutor quick = new TurnTakingExecutor("gainsay-replays");
    private final TurnTakingExecutor slow = new TurnTakingExecutor("gainsay-replays");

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
        quick.execute(confirmer, () -> {
            try {
                confirmer.warmUp();
            } catch (IOException over) {
                // The first replay tries again.
            }
        });
    }

    synchronized void submit(Target target, Candidate candidate) {
        if (quick.isOpen() && workQueue.admit(target, candidate)) {
            (candidate.slow() ? slow : quick).execute(target.id(), () -> confirm(target, candidate));
        }
    }

    private void confirm(Target target, Candidate candidate) {
        try {
            ReplayedExample example = null;
            boolean ran = false;
            for (int i = 0; example == null && i < candidate.listings().size(); i++) {
                Confirmer.Confirmation confirmation =
                        confirmer.attempt(candidate.listings().get(i), target.inPackage(), candidate.slow());
                example = confirmation.example();
                ran |= confirmation.ran();
            }
            if (!ran && candidate.direct()) {
                workQueue.note(target, MethodResult.UNRUNNABLE);
            }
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
        boolean quickDone = quick.drain();
        return slow.drain() && quickDone;
    }

    @Override
    public synchronized void close() {
        quick.abandon();
        slow.abandon();
    }
}
