package dev.gainsay.diff.internal.schedule;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs tasks on one thread in rounds: every owner's first task that waits comes before any owner's second. */
final class TurnTakingExecutor {
    private record Task(int round, long arrival, Runnable work) implements Runnable, Comparable<Task> {
        private static final Comparator<Task> ORDER =
                Comparator.comparingInt(Task::round).thenComparingLong(Task::arrival);

        @Override
        public void run() {
            work.run();
        }

        @Override
        public int compareTo(Task other) {
            return ORDER.compare(this, other);
        }
    }

    private final ThreadPoolExecutor executor;
    private final Map<Object, Integer> rounds = new HashMap<>();
    private long arrivals;

    TurnTakingExecutor(String threadName) {
        executor = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>(), work -> {
            Thread thread = new Thread(work, threadName);
            thread.setDaemon(true);
            return thread;
        });
    }

    synchronized void execute(Object owner, Runnable work) {
        executor.execute(new Task(rounds.merge(owner, 1, Integer::sum), arrivals++, work));
    }

    boolean isOpen() {
        return !executor.isShutdown();
    }

    /** Accepts no more tasks, and says whether all that it has are done. */
    boolean drain() {
        executor.shutdown();
        return executor.isTerminated();
    }

    void abandon() {
        executor.shutdownNow();
    }
}
