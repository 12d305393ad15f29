package dev.gainsay.diff.internal.schedule;

import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.ProofResult.Open;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.worker.internal.protocol.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tries to prove, in the background, each method in which the first moments of the search found nothing. All get a short
 * try first; those that were pressed for time then get a long one. Among many methods a glance comes before both, so that
 * a few hard proofs do not keep the easy ones waiting.
 */
public final class BackgroundProver implements AutoCloseable {
    private static final long SHORT_MILLIS = 2500;
    private static final long GLANCE_MILLIS = 200;
    private static final long REACH_MILLIS = 1000;

    private final WorkQueue workQueue;
    private final Thread thread;

    /** The goal is null where nothing can be proved. */
    public BackgroundProver(
            WorkQueue workQueue, @Nullable ProofGoal goal, Consumer<String> warnings, Consumer<Throwable> fault) {
        this.workQueue = workQueue;
        thread = new Thread(
                () -> {
                    try (Prover prover = new Prover(warnings)) {
                        boolean more = true;
                        while (goal != null && more) {
                            more = attemptNext(prover, goal);
                        }
                    } catch (InterruptedException over) {
                        // The run has ended.
                    } catch (RuntimeException | Error e) {
                        fault.accept(e);
                    }
                },
                "gainsay-proofs");
        thread.setDaemon(true);
        workQueue.expectProofs(goal != null);
        thread.start();
    }

    private boolean attemptNext(Prover prover, ProofGoal goal) throws InterruptedException {
        WorkQueue.ProofTask task = workQueue.nextToProve();
        if (task == null) {
            return false;
        }
        prover.warmUp();
        Target target = task.target();
        long most = switch (task.attemptsLeft()) {
            case 1 -> Long.MAX_VALUE;
            case 2 -> SHORT_MILLIS;
            default -> GLANCE_MILLIS;
        };
        Duration budget = Duration.ofMillis(Math.min(task.millis(), most));
        long start = System.nanoTime();
        ProofResult verdict = goal.prove(prover, target, budget);
        boolean hurried = System.nanoTime() - start > budget.toNanos() / 10;
        boolean demandMet = false;
        List<List<@Nullable Object>> leads = new ArrayList<>();
        if (verdict instanceof Open open) {
            workQueue.follow(target, open.leads());
            demandMet = task.demands() && goal.provesDemanded(prover, target, budget);
            BitSet unreached = workQueue.unreached(target);
            if (!unreached.isEmpty() && (task.attemptsLeft() == 2 || (task.attemptsLeft() > 2 && !hurried))) {
                leads.addAll(goal.reach(
                        prover, target, unreached, Duration.ofMillis(Math.min(task.millis(), REACH_MILLIS))));
            }
        }
        workQueue.follow(target, leads);
        workQueue.attempted(
                target, verdict, hurried, demandMet, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        return true;
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join(1000);
    }
}
