package dev.gainsay.diff.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class TurnTakingExecutorTest {
    @Test
    void anOwnerWithManyTasksHoldsUpNoOther() throws InterruptedException {
        TurnTakingExecutor executor = new TurnTakingExecutor("test");
        Semaphore start = new Semaphore(0);
        BlockingQueue<String> done = new LinkedBlockingQueue<>();
        executor.execute("gate", start::acquireUninterruptibly);
        List<String> tasks = List.of("a1", "a2", "a3", "b1", "b2", "c1");
        tasks.forEach(task -> executor.execute(task.charAt(0), () -> done.add(task)));
        assertThat(executor.drain()).isFalse();
        start.release();
        List<String> order = new ArrayList<>();
        while (order.size() < tasks.size()) {
            order.add(done.take());
        }
        assertThat(order).containsExactly("a1", "b1", "c1", "a2", "b2", "a3");
    }
}
