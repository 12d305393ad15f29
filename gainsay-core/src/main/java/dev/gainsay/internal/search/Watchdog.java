package dev.gainsay.internal.search;

import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.Contradiction;
import dev.gainsay.internal.trial.Preparation;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notices a try that does not end.
 *
 * <p>A search on a thread of its own is then left behind. On the caller's thread it can only be interrupted, or stopped
 * where the JDK still can (up to 19); failing both, its input is at least printed.
 */
final class Watchdog {
    private static final long GRACE_MILLIS = 500;

    /** A try that was given up on. The exception's stack is where it was. */
    record Stuck(Attempt.Snapshot input, Throwable where) {}

    private final Attempt attempt;
    private final Duration timeout;
    private final boolean byDefault;
    private final CountDownLatch over = new CountDownLatch(1);
    private volatile @Nullable Stuck stuck;
    private volatile @Nullable Throwable crash;

    Watchdog(Attempt attempt, Duration timeout, boolean byDefault) {
        this.attempt = attempt;
        this.timeout = timeout;
        this.byDefault = byDefault;
    }

    /** Runs the search, and says which try it was given up in, if any. */
    @Nullable
    Stuck guard(Runnable search, boolean ownThread) {
        Thread caller = Thread.currentThread();
        Thread helper =
                new Thread(ownThread ? () -> work(search) : () -> watch(caller, false), "gainsay " + caller.getName());
        helper.setDaemon(true);
        helper.start();
        if (ownThread) {
            watch(helper, true);
        } else {
            work(search);
            if (stuck != null) {
                Thread.interrupted();
            }
        }
        Throwable thrown = crash;
        if (stuck == null && thrown instanceof Error error) {
            throw error;
        } else if (stuck == null && thrown != null) {
            throw (RuntimeException) thrown;
        }
        return stuck;
    }

    private void work(Runnable search) {
        try {
            search.run();
        } catch (RuntimeException | Error e) {
            crash = e;
        } finally {
            synchronized (this) {
                over.countDown();
            }
        }
    }

    private void watch(Thread worker, boolean canLeave) {
        long period = Math.max(1, Math.min(1000, timeout.toMillis() / 4));
        long watched = 0;
        long since = 0;
        try {
            while (!over.await(period, TimeUnit.MILLISECONDS)) {
                long running = attempt.running();
                if (running == 0 || running != watched || Preparation.isUnderWay()) {
                    watched = running;
                    since = System.nanoTime();
                } else if (System.nanoTime() - since >= timeout.toNanos() && !(byDefault && isDebugged())) {
                    end(worker, canLeave, "The try was still running after " + timeout.toMillis() / 1000.0 + " s.");
                    return;
                }
            }
        } catch (InterruptedException interrupt) {
            end(worker, canLeave, "The search was interrupted during this try.");
            Thread.currentThread().interrupt();
        }
    }

    /** A try may then be waiting at a breakpoint. This is slow to find out, so it is asked only once time is up. */
    private static boolean isDebugged() {
        try {
            return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .anyMatch(option -> option.startsWith("-agentlib:jdwp") || option.startsWith("-Xrunjdwp"));
        } catch (NoClassDefFoundError noManagementModule) {
            return false;
        }
    }

    private void end(Thread worker, boolean canLeave, String message) {
        Throwable where = new Contradiction("stuck", message, null);
        where.setStackTrace(Stream.of(worker.getStackTrace())
                .filter(frame -> !frame.getClassName().contains("$$Lambda"))
                .map(frame -> new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber()))
                .toArray(StackTraceElement[]::new));
        Attempt.Snapshot input = attempt.snapshot();
        synchronized (this) {
            if (over.getCount() == 0) {
                return;
            }
            stuck = new Stuck(input, where);
            attempt.halt();
            worker.interrupt();
        }
        if (!endsSoon()) {
            stop(worker);
            if (!endsSoon() && !canLeave) {
                System.getLogger("dev.gainsay")
                        .log(
                                System.Logger.Level.ERROR,
                                message
                                        + " It cannot be ended on the test's own thread: set a timeout, which gives it another. Its input: "
                                        + input.draws().get().stream()
                                                .map(drawn -> JavaPrinter.brief(drawn.expression()))
                                                .toList());
            }
        }
    }

    private boolean endsSoon() {
        try {
            return over.await(GRACE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized void stop(Thread worker) {
        try {
            if (attempt.running() != 0) {
                Thread.class.getMethod("stop").invoke(worker);
            }
        } catch (ReflectiveOperationException unsupported) {
            worker.interrupt();
        }
    }
}
