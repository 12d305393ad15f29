package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.guard.boot.Guard;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for a side's futures. Waiting in vain may take only a share of the time, so each such wait shortens the next. */
final class FutureWaiter {
    /** A replay gives up soon after this. */
    private static final long LONGEST_NANOS = Duration.ofSeconds(1).toNanos();

    private static final long SHORTEST_NANOS = Duration.ofMillis(1).toNanos();
    /** Too short for the {@link HangDetector} to take it for a hang. */
    private static final long TURN_NANOS = Duration.ofMillis(10).toNanos();

    private static final int SHARE = 20;

    private long spareNanos = 2 * LONGEST_NANOS;
    private long earnedAt = System.nanoTime();

    /** Whether the future is done. With no other thread there, it will never be. */
    boolean await(Future<?> future, HangDetector hangs) throws InterruptedException {
        if (future.isDone()) {
            return true;
        }
        long start = System.nanoTime();
        spareNanos = Math.min(2 * LONGEST_NANOS, spareNanos + (start - earnedAt) / SHARE);
        earnedAt = start;
        long patience = Math.max(SHORTEST_NANOS, spareNanos / 2);
        for (long waited = 0; waited < patience && !Guard.threads().isEmpty(); waited = System.nanoTime() - start) {
            hangs.enter();
            try {
                future.get(Math.min(TURN_NANOS, patience), TimeUnit.NANOSECONDS);
                return true;
            } catch (ExecutionException | CancellationException failed) {
                return true;
            } catch (TimeoutException notYet) {
                // Another turn.
            }
        }
        spareNanos = Math.max(0, spareNanos - (System.nanoTime() - start));
        return future.isDone();
    }
}
