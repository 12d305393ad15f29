package dev.gainsay.internal.delete;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one gate through which a candidate becomes the best: it was tested, and it fails.
 *
 * <p>With several jobs the candidates that would come next are tested meanwhile, but answers are read strictly in
 * order, and those after an accepted candidate are thrown away. So the result is that of one job.
 */
public final class CandidateTester<C> implements AutoCloseable {
    /** How candidates are told apart and tested. */
    public interface Test<C> {
        /** Small, and equal only for candidates with the same content. */
        Object key(C candidate);

        /** May be called from several threads, and is interrupted when its answer is no longer wanted. */
        Answer run(C candidate);

        /** Hears each answer that counts, in order. */
        default void answered(C candidate, Answer answer) {}
    }

    private record Attempt<S, C>(S source, C candidate, Object key, FutureTask<Answer> answer) {}

    private final Test<C> test;
    private final int jobs;
    private final long deadline;
    private final @Nullable ExecutorService threads;
    private final Map<Object, Answer> known = new HashMap<>();
    private C best;
    private int accepted;

    /** With one job, the test runs on the caller's thread. */
    public CandidateTester(C failing, Test<C> test, int jobs, Duration budget) {
        this.best = failing;
        this.test = test;
        this.jobs = jobs;
        this.deadline = System.nanoTime() + TimeUnit.NANOSECONDS.convert(budget);
        this.threads = jobs == 1 ? null : Executors.newFixedThreadPool(jobs);
    }

    public C best() {
        return best;
    }

    /** How often the best has changed. */
    public int accepted() {
        return accepted;
    }

    /** Follows an algorithm to its end, and returns the parts that are left. */
    public Ranges follow(@Nullable Step start, Units<C> units) {
        Ranges left = Ranges.of(0, units.size());
        for (Step step = start; step != null; ) {
            Ranges before = left;
            Optional<Step> taken = first(
                    Stream.iterate(step, Objects::nonNull, Step::refused).iterator(),
                    next -> units.keeping().apply(before.minus(before.at(next.cut()))));
            if (taken.isEmpty()) {
                break;
            }
            left = before.minus(before.at(taken.get().cut()));
            step = taken.get().accepted(left.size());
        }
        return left;
    }

    /**
     * Makes the first candidate that fails the best, and returns what it was made from.
     *
     * @param make gives {@code null} for a source that is not worth a run
     * @throws OutOfTime when the budget is spent
     */
    public <S> Optional<S> first(Iterator<S> sources, Function<S, @Nullable C> make) {
        Deque<Attempt<S, C>> ahead = new ArrayDeque<>();
        try {
            while (true) {
                while (ahead.size() < jobs && sources.hasNext()) {
                    checkTime();
                    S source = sources.next();
                    C candidate = make.apply(source);
                    if (candidate != null) {
                        start(source, candidate, ahead);
                    }
                }
                Attempt<S, C> attempt = ahead.peek();
                if (attempt == null) {
                    return Optional.empty();
                }
                if (fails(attempt)) {
                    return Optional.of(attempt.source());
                }
                ahead.remove();
            }
        } finally {
            ahead.forEach(attempt -> attempt.answer().cancel(true));
        }
    }

    private <S> void start(S source, C candidate, Deque<Attempt<S, C>> ahead) {
        Object key = test.key(candidate);
        Answer before = known.get(key);
        if ((before != null && before != Answer.FAILS)
                || ahead.stream().anyMatch(other -> other.key().equals(key))) {
            return;
        }
        var answer = new FutureTask<>(() -> before != null ? before : test.run(candidate));
        ahead.add(new Attempt<>(source, candidate, key, answer));
        if (threads == null) {
            answer.run();
        } else {
            threads.execute(answer);
        }
    }

    private boolean fails(Attempt<?, C> attempt) {
        Answer answer = await(attempt.answer());
        known.put(attempt.key(), answer);
        if (answer == Answer.FAILS) {
            best = attempt.candidate();
            accepted++;
        }
        test.answered(attempt.candidate(), answer);
        return answer == Answer.FAILS;
    }

    private static Answer await(FutureTask<Answer> answer) {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        }
    }

    private void checkTime() {
        if (System.nanoTime() - deadline >= 0) {
            throw new OutOfTime();
        }
    }

    /** Waits for abandoned tests, so that none is running afterwards. */
    @Override
    public void close() {
        if (threads != null) {
            threads.shutdownNow();
            try {
                threads.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
