package dev.gainsay.usage;

import static dev.gainsay.Gens.ints;
import static dev.gainsay.Gens.strings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gainsay.Result;
import dev.gainsay.Status;
import dev.gainsay.internal.schedule.Schedules;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.InternalAccess;
import dev.gainsay.internal.trial.Subject;
import dev.gainsay.state.Results;
import dev.gainsay.state.StateMachine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"JdkObsolete", "NonApiType"}) // One list is tested against the other.
class StateMachineTest {
    /** Hands out keys, and wrongly reuses a number when the newest is still taken. */
    static final class KeyStore implements AutoCloseable {
        static final AtomicInteger OPEN = new AtomicInteger();
        final Map<Integer, String> values = new HashMap<>();

        KeyStore() {
            OPEN.incrementAndGet();
        }

        int add(String value) {
            int key = 100 + values.size();
            values.put(key, value);
            return key;
        }

        @Override
        public void close() {
            OPEN.decrementAndGet();
        }
    }

    private static StateMachine<LinkedList<Integer>, ArrayList<Integer>> twoLists() {
        return StateMachine.of(() -> new LinkedList<Integer>(), () -> new ArrayList<Integer>())
                .command("add", ints(), List::add, List::add)
                .action("clear", List::clear, List::clear)
                .command("get", model -> ints(0, model.size()), List::get, List::get)
                .command("set", ints(0, 0), ints(), List::set, List::set)
                .when(model -> !model.isEmpty())
                .invariant((system, model) -> assertThat(system).isEqualTo(model));
    }

    @Test
    void aSystemThatAgreesPassesAndItsTransitionsAreCounted() {
        Result result = twoLists()
                .labelStates(model -> model.isEmpty() ? "empty" : "some")
                .property()
                .seed(1)
                .run();
        assertThat(result.status()).isEqualTo(Status.PASSED);
        assertThat(result.labels("Transitions"))
                .containsKeys("empty -> some by add", "some -> empty by clear")
                .doesNotContainKey("empty -> empty by set");
        assertThat(result.labels("Commands")).containsOnlyKeys("add", "clear", "get", "set");
    }

    @Test
    void aFailingSequenceShrinksAndKeepsItsPreconditions() {
        for (int seed = 0; seed < 10; seed++) {
            Result result = twoLists()
                    .command("getLast", LinkedList::getLast, model -> model.get(0))
                    .when(model -> !model.isEmpty())
                    .property()
                    .seed(seed)
                    .run();
            assertThat(result.toString())
                    .contains(
                            "    list.add(0);\n    list.add(1);\n    list.getLast();\n\nThe model returns 0, but the system returns 1.");
        }
    }

    @Test
    void laterCommandsUseEachSidesOwnResults() {
        Results<Integer> keys = new Results<>("key");
        StateMachine<KeyStore, List<String>> machine = StateMachine.<KeyStore, List<String>>of(
                        KeyStore::new, ArrayList::new)
                .command("add", strings(), KeyStore::add, (model, value) -> model.add(value) ? model.size() - 1 : -1)
                .into(keys)
                .command("values.get", keys.any(), (store, key) -> store.values.get(key), List::get);
        assertThat(machine.property().tries(200).seed(1).run().status()).isEqualTo(Status.PASSED);
        Result result = machine.command(
                        "values.remove",
                        keys.any(),
                        (store, key) -> store.values.remove(key),
                        (model, key) -> model.set(key, null))
                .property()
                .seed(1)
                .run();
        assertThat(result.counterexample())
                .containsExactly(
                        "var key1 = store.add(\"\");",
                        "store.values.remove(key1);",
                        "var key2 = store.add(\"\");",
                        "store.values.get(key1);");
        assertThat(KeyStore.OPEN).hasValue(0);
    }

    @Test
    void theSetUpShrinksToo() {
        Result result = StateMachine.of(
                        ints(1, 50),
                        capacity -> new ArrayBlockingQueue<Integer>(capacity),
                        capacity -> new ArrayDeque<Integer>())
                .command("offer", ints(), Queue::offer, Queue::offer)
                .property()
                .seed(1)
                .run();
        assertThat(result.counterexample()).containsExactly(1, "queue.offer(0);", "queue.offer(0);");
    }

    @Test
    void aCommandThatNeverRanIsListedWithAWarning() {
        StateMachine<List<Integer>, List<Integer>> idle = StateMachine.<List<Integer>, List<Integer>>of(
                        ArrayList::new, ArrayList::new)
                .command("size", system -> 1, model -> 2)
                .when(model -> !model.isEmpty());
        assertThat(idle.property().tries(50).seed(1).run().toString())
                .contains("0.0%  size", "warning: size never ran");
        Result result = idle.action("clear", List::clear, List::clear)
                .property()
                .tries(50)
                .seed(1)
                .run();
        assertThat(result.labels("Commands")).containsEntry("size", 0L);
        assertThat(result.toString()).contains("warning: size never ran").doesNotContain("clear never ran");
    }

    @Test
    void twoWrongCommandsAreTwoFailures() {
        Result result = StateMachine.<List<Integer>, List<Integer>>of(ArrayList::new, ArrayList::new)
                .command("size", system -> 1, List::size)
                .command("isEmpty", system -> false, List::isEmpty)
                .property()
                .seed(1)
                .run();
        assertThat(result.failures()).hasSize(2);
    }

    @Test
    void aParallelMachinePinsItsResults() {
        Attempt attempt =
                new Attempt(InternalAccess.of(twoLists().inParallel(2).property(), Subject.class), new Schedules(1, 1));
        attempt.run(new Tape());
        assertThat(attempt.pinsResult()).isTrue();
    }
}
