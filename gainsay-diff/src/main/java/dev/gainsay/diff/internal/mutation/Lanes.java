package dev.gainsay.diff.internal.mutation;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;

/** Works through a list on several threads, each with something of its own, such as a JVM. */
final class Lanes {
    /** What is done to one item. */
    interface Work<L, T> {
        void on(L lane, T item) throws IOException, InterruptedException;
    }

    private Lanes() {}

    /** The first failure stops the others from taking more, and is thrown. */
    static <L, T> void run(List<L> lanes, List<T> items, BooleanSupplier stopped, Work<L, T> work)
            throws IOException, InterruptedException {
        Queue<T> open = new ConcurrentLinkedQueue<>(items);
        ExecutorService threads = Executors.newFixedThreadPool(lanes.size());
        try {
            List<Callable<Boolean>> tasks = new ArrayList<>();
            for (L lane : lanes) {
                tasks.add(() -> {
                    try {
                        for (T item = open.poll(); item != null && !stopped.getAsBoolean(); item = open.poll()) {
                            work.on(lane, item);
                        }
                        return true;
                    } finally {
                        open.clear();
                    }
                });
            }
            for (Future<Boolean> task : threads.invokeAll(tasks)) {
                task.get();
            }
        } catch (ExecutionException e) {
            if (stopped.getAsBoolean()) {
                return;
            } else if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } finally {
            threads.shutdownNow();
        }
    }
}
