package dev.gainsay.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.gainsay.Body;
import dev.gainsay.Gainsay;
import dev.gainsay.Gens;
import dev.gainsay.Result;
import dev.gainsay.Status;
import dev.gainsay.Task;
import dev.gainsay.Trial;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class InParallelTest {
    static final class Counter {
        int count;

        void increment() {
            count++;
        }

        synchronized void incrementSafely() {
            count++;
        }

        synchronized void incrementBoth(Counter other) {
            count++;
            other.incrementSafely();
        }
    }

    private static Result run(Body<Trial> body) {
        return Gainsay.property(body).tries(100).seed(1).run();
    }

    private static String passes(Body<Trial> body) {
        return ends(Status.PASSED, body);
    }

    private static String ends(Status status, Body<Trial> body) {
        Result result = run(body);
        assertThat(result.status()).as("%s", result).isEqualTo(status);
        return result.toString().replaceAll("InParallelTest.java:\\d+", "here");
    }

    @Test
    void printsTheFewestSwitchesAsATable() {
        String report = ends(Status.FAILED, trial -> {
            Counter counter = new Counter();
            trial.inParallel(counter::increment, counter::increment);
            assertEquals(2, counter.count);
        });
        assertThat(report.replaceAll(" +", " ")).startsWith("""
                        Fails on this schedule:

                         thread 1 | thread 2
                         here reads count |
                         | here reads count
                         | here writes count
                         here writes count |
                        """);
    }

    @Test
    void shrinksTheInputWithTheSchedule() {
        List<Integer> sizes = new ArrayList<>();
        Result result = run(trial -> {
            List<Integer> amounts = trial.draw(Gens.lists(Gens.ints(0, 100)));
            sizes.add(amounts.size());
            Counter counter = new Counter();
            Task add = () -> amounts.forEach(amount -> counter.count += amount);
            trial.inParallel(add, add);
            assertEquals(2 * amounts.stream().mapToInt(amount -> amount).sum(), counter.count);
        });
        assertThat(result.counterexample()).containsExactly(List.of(1));
        assertThat(sizes).allMatch(size -> size < 1000);
        assertThat(result.toString()).doesNotContain("To pin");
    }

    @Test
    void aPassStatesItsDepthsAndWhatItMayHaveMissed() {
        assertThat(passes(trial -> {
                    Counter counter = new Counter();
                    trial.inParallel(counter::incrementSafely, counter::incrementSafely, counter::incrementSafely);
                    assertEquals(3, counter.count);
                }))
                .contains("3 threads", "depth 1 to 2: every schedule was tried")
                .containsPattern("depth 3: \\d+ of \\d+, which miss a bug of that depth with a chance of at most")
                .doesNotContain("100.0%");
    }

    @Test
    void throwsWhatATaskThrows() {
        IOException thrown = new IOException();
        passes(trial -> assertThat(assertThrows(
                        IOException.class,
                        () -> trial.inParallel(() -> {
                            throw thrown;
                        })))
                .isSameAs(thrown));
    }

    @Test
    void namesADeadlockOfSynchronizedMethods() {
        assertThat(ends(Status.FAILED, trial -> {
                    Counter a = new Counter();
                    Counter b = new Counter();
                    trial.inParallel(() -> a.incrementBoth(b), () -> b.incrementBoth(a));
                }))
                .contains(
                        "thread 1 holds Counter#1 and awaits Counter#2, held by thread 2, at here",
                        "thread 2 holds Counter#2 and awaits Counter#1, held by thread 1, at here");
    }

    static final class Left {
        static synchronized void call(boolean onward) {
            if (onward) {
                Right.call(false);
            }
        }
    }

    static final class Right {
        static synchronized void call(boolean onward) {
            if (onward) {
                Left.call(false);
            }
        }
    }

    @Test
    void aDeadlockLeavesNoMonitorHeld() {
        assertThat(ends(Status.FAILED, trial -> trial.inParallel(() -> Left.call(true), () -> Right.call(true))))
                .contains("thread 1 holds InParallelTest.Left.class and awaits InParallelTest.Right.class");
        passes(trial -> trial.inParallel(() -> Left.call(true), () -> Left.call(true)));
    }

    @Test
    void namesADeadlockOfLocks() {
        assertThat(ends(Status.FAILED, trial -> {
                    Lock a = new ReentrantLock();
                    Lock b = new ReentrantLock();
                    trial.inParallel(() -> takeBoth(a, b), () -> takeBoth(b, a));
                }))
                .contains("thread 1 holds ReentrantLock#1 and awaits ReentrantLock#2, held by thread 2, at here");
    }

    @SuppressWarnings("LockNotBeforeTry")
    private static void takeBoth(Lock first, Lock second) {
        first.lock();
        second.lock();
        second.unlock();
        first.unlock();
    }

    @Test
    void aSpinLockStarvesNoOneAndAddsFewSteps() {
        assertThat(passes(trial -> {
                    AtomicBoolean taken = new AtomicBoolean();
                    Counter counter = new Counter();
                    Task task = () -> {
                        while (!taken.compareAndSet(false, true)) {}
                        counter.increment();
                        taken.set(false);
                    };
                    trial.inParallel(task, task);
                    assertEquals(2, counter.count);
                }))
                .containsPattern("and \\d\\d? steps");
    }

    @Test
    void reportsASpinThatNothingEnds() {
        assertThat(ends(Status.FAILED, trial -> {
                    Counter counter = new Counter();
                    trial.inParallel(() -> {
                        while (counter.count == 0) {}
                    });
                }))
                .contains("did not end within 1,000,000 steps: thread 1 is still running at here");
    }

    @Test
    void schedulesTheThreadsThatATaskStarts() {
        assertThat(ends(
                        Status.FAILED,
                        trial -> trial.inParallel(() -> {
                            Counter counter = new Counter();
                            Thread other = new Thread(counter::increment);
                            other.start();
                            counter.increment();
                            other.join();
                            assertEquals(2, counter.count);
                        })))
                .contains("starts thread 2");
    }

    @Test
    void schedulesAnExecutorThatATaskMakes() {
        for (boolean safely : new boolean[] {false, true}) {
            ends(
                    safely ? Status.PASSED : Status.FAILED,
                    trial -> trial.inParallel(() -> {
                        Counter counter = new Counter();
                        ExecutorService pool = Executors.newFixedThreadPool(1);
                        Runnable increment = safely ? counter::incrementSafely : counter::increment;
                        Future<?> done = pool.submit(increment);
                        for (int i = 0; i < 10; i++) {
                            increment.run();
                        }
                        done.get();
                        pool.shutdown();
                        assertEquals(11, counter.count);
                    }));
        }
    }

    @Test
    void schedulesTheCommonPoolsWorkOnAnyNumberOfCores() {
        List<Function<Runnable, CompletableFuture<?>>> ways = List.of(
                CompletableFuture::runAsync,
                work -> CompletableFuture.supplyAsync(() -> 1).thenRunAsync(work),
                work -> CompletableFuture.runAsync(
                        work, task -> ForkJoinPool.commonPool().execute(task)));
        for (Function<Runnable, CompletableFuture<?>> async : ways) {
            for (boolean safely : new boolean[] {false, true}) {
                Result result = Gainsay.property(trial -> {
                            Counter counter = new Counter();
                            Runnable increment = safely ? counter::incrementSafely : counter::increment;
                            trial.inParallel(() -> async.apply(increment).join(), increment::run);
                            assertEquals(2, counter.count);
                        })
                        .tries(safely ? 50 : 2000)
                        .seed(1)
                        .run();
                assertThat(result.status()).as("%s", result).isEqualTo(safely ? Status.PASSED : Status.FAILED);
            }
        }
    }

    @Test
    void aCallIntoTheJdkIsOneRowForEachTurn() {
        String report = ends(Status.FAILED, trial -> {
            List<Integer> list = new ArrayList<>();
            trial.inParallel(() -> list.add(1), () -> list.add(2));
            assertEquals(2, list.size());
        });
        assertThat(report.lines()
                        .takeWhile(line -> !line.startsWith("Failure 2"))
                        .filter(line -> line.contains("here in ArrayList.add")))
                .hasSize(3);
        assertThat(report).doesNotContain("modCount", "elementData");
    }

    @Test
    void blockingQueuesHandOver() {
        for (boolean buffered : new boolean[] {false, true}) {
            passes(trial -> {
                BlockingQueue<Integer> queue = buffered ? new ArrayBlockingQueue<>(1) : new SynchronousQueue<>();
                trial.inParallel(
                        () -> {
                            queue.put(1);
                            queue.put(2);
                        },
                        () -> assertEquals(List.of(1, 2), List.of(queue.take(), queue.take())));
            });
        }
    }

    @Test
    void sleepsAndTimeOutsTakeNoTime() {
        passes(trial -> trial.inParallel(
                () -> Thread.sleep(3_600_000),
                () -> assertFalse(new CountDownLatch(1).await(1, TimeUnit.HOURS)),
                () -> assertNull(new ArrayBlockingQueue<>(1).poll(1, TimeUnit.HOURS))));
    }

    @Test
    void anInterruptEndsAWait() {
        passes(trial -> trial.inParallel(() -> {
            Thread waiter =
                    new Thread(() -> assertThrows(InterruptedException.class, () -> new CountDownLatch(1).await()));
            waiter.start();
            waiter.interrupt();
            waiter.join();
        }));
    }

    @Test
    void saysThatItCannotSeeARead() {
        assertThat(ends(Status.UNDECIDED, trial -> {
                    Pipe pipe = Pipe.open();
                    try (Pipe.SourceChannel source = pipe.source();
                            Pipe.SinkChannel unused = pipe.sink()) {
                        trial.inParallel(() -> source.read(ByteBuffer.allocate(1)));
                    }
                }))
                .contains("cannot see what thread 1 is waiting for", "at here");
    }

    @Test
    void saysThatItDoesNotScheduleAnotherThread() {
        ExecutorService pool = Executors.newSingleThreadExecutor(task -> new Thread(task, "outside"));
        pool.execute(() -> {});
        try {
            assertThat(ends(
                            Status.UNDECIDED,
                            trial -> trial.inParallel(() -> CompletableFuture.runAsync(InParallelTest::nap, pool)
                                    .get())))
                    .contains("waits for the thread \"outside\"");
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void aWaitThatAnotherThreadWillEndIsNoDeadlock() {
        assertThat(ends(Status.UNDECIDED, trial -> {
                    CountDownLatch started = new CountDownLatch(1);
                    CountDownLatch done = new CountDownLatch(1);
                    new Thread(
                                    () -> {
                                        started.countDown();
                                        while (!waits("gainsay task 1")) {
                                            nap();
                                        }
                                        done.countDown();
                                    },
                                    "late")
                            .start();
                    started.await();
                    trial.inParallel(done::await);
                }))
                .contains("waits for the thread \"late\"");
    }

    @Test
    void aFailureThatCannotBeReplayedAfterAnUnseenWaitIsNoFinding() {
        ExecutorService pool = Executors.newSingleThreadExecutor(task -> new Thread(task, "outside"));
        pool.execute(() -> {});
        AtomicBoolean first = new AtomicBoolean(true);
        try {
            assertThat(ends(Status.UNDECIDED, trial -> {
                        Task stalls = new CountDownLatch(1)::await;
                        Task leaves = () -> CompletableFuture.runAsync(InParallelTest::nap, pool)
                                .get();
                        trial.inParallel(first.getAndSet(false) ? stalls : leaves);
                    }))
                    .contains("waits for the thread \"outside\"")
                    .doesNotContain("Deadlock");
        } finally {
            pool.shutdown();
        }
    }

    private static boolean waits(String name) {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals(name) && thread.getState() == Thread.State.WAITING);
    }

    private static void nap() {
        try {
            Thread.sleep(50);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void refusesTooManyTasksAndNesting() {
        Task[] many = Collections.<Task>nCopies(65, () -> {}).toArray(Task[]::new);
        assertThat(ends(Status.FAILED, trial -> trial.inParallel(many))).contains("give at most 64");
        assertThat(ends(Status.FAILED, trial -> trial.inParallel(() -> trial.inParallel(() -> {}))))
                .contains("cannot be called from a task");
        passes(Trial::inParallel);
    }
}
