package dev.gainsay.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gainsay.Check;
import dev.gainsay.Gen;
import dev.gainsay.Gens;
import dev.gainsay.Result;
import dev.gainsay.Status;
import dev.gainsay.state.StateMachine;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LinearizabilityTest {
    private static final Gen<Integer> FEW = Gens.ints(0, 2);

    private static StateMachine<Queue<Integer>, Queue<Integer>> queue(Supplier<Queue<Integer>> system) {
        return StateMachine.<Queue<Integer>, Queue<Integer>>of(system, ArrayDeque::new)
                .command("offer", FEW, Queue::offer, Queue::offer)
                .command("poll", Queue::poll, Queue::poll)
                .command("peek", Queue::peek, Queue::peek);
    }

    private static StateMachine<Map<Integer, Integer>, Map<Integer, Integer>> map(
            Supplier<Map<Integer, Integer>> system) {
        return StateMachine.<Map<Integer, Integer>, Map<Integer, Integer>>of(system, HashMap::new)
                .command("put", FEW, FEW, Map::put, Map::put)
                .command("putIfAbsent", FEW, FEW, Map::putIfAbsent, Map::putIfAbsent)
                .command("get", FEW, Map::get, Map::get)
                .command("remove", FEW, Map::remove, Map::remove);
    }

    private static Result run(StateMachine<?, ?> machine, int threads, int seed) {
        return machine.inParallel(threads).property().tries(300).seed(seed).run();
    }

    private static void passes(StateMachine<?, ?> machine, int threads) {
        Result result = run(machine, threads, 1);
        assertThat(result.status()).as("%s", result).isEqualTo(Status.PASSED);
    }

    @Test
    void theJdksConcurrentCollectionsPass() {
        passes(queue(ConcurrentLinkedQueue::new), 2);
        passes(map(ConcurrentHashMap::new), 3);
        passes(map(ConcurrentSkipListMap::new), 2);
    }

    @Test
    void aPreconditionHoldsInEveryOrder() {
        passes(
                queue(ConcurrentLinkedQueue::new)
                        .command("remove", Queue::remove, queue -> queue.isEmpty() ? "ruled out" : queue.remove())
                        .when(queue -> !queue.isEmpty()),
                2);
    }

    static final class Tickets {
        private int next;

        int take() {
            return next++;
        }

        int peek() {
            return next;
        }
    }

    private static StateMachine<Tickets, AtomicInteger> tickets() {
        return StateMachine.of(Tickets::new, AtomicInteger::new);
    }

    @Test
    void shrinksToOneCommandOnEachThread() {
        Check check = StateMachine.of(Tickets::new, AtomicInteger::new)
                .command("peek", Tickets::peek, AtomicInteger::get)
                .command("take", Tickets::take, AtomicInteger::getAndIncrement)
                .inParallel(2)
                .property();
        for (int seed = 0; seed < 3; seed++) {
            Result result = check.seed(seed).run();
            assertThat(result.counterexample())
                    .as("%s", result)
                    .containsExactly("thread 1: tickets.take();", "thread 2: tickets.take();");
            assertThat(result.toString()).contains("Not linearizable", "thread 2: tickets.take returns 0");
        }
    }

    @Test
    void checksInvariantsAtTheEnd() {
        Result result = run(
                tickets()
                        .action("take", Tickets::take, AtomicInteger::getAndIncrement)
                        .invariant((system, model) -> assertThat(system.peek()).isEqualTo(model.get())),
                2,
                1);
        assertThat(result.counterexample()).as("%s", result).hasSize(2);
    }

    @Test
    @SuppressWarnings("JdkObsolete")
    void theJdksPlainCollectionsFail() {
        for (StateMachine<?, ?> machine : List.of(queue(LinkedList::new), map(HashMap::new))) {
            for (int seed = 0; seed < 2; seed++) {
                Result result = run(machine, 2, seed);
                assertThat(result.status()).isEqualTo(Status.FAILED);
                assertThat(result.counterexample()).as("%s", result).hasSizeBetween(2, 4);
            }
        }
    }

    @Test
    void refusesMoreThreadsThanItCanCheck() {
        assertThatIllegalArgumentException().isThrownBy(() -> tickets().inParallel(4));
    }
}
