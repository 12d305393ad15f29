package dev.gainsay.diff.internal.seed;

import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.worker.internal.protocol.RecordingSetup;
import dev.gainsay.worker.internal.protocol.Seed;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gets seeds from their source while the search goes on, and hands each to the methods that it serves. That has two thirds of
 * the budget, or a quarter once many seeds reach a change.
 */
public final class SeedPhase implements SeedSource.SeedSink, AutoCloseable {
    private static final int MANY = 100;
    private static final int ENOUGH = 1000;
    private static final long POLL_MILLIS = 20;
    private static final long MILLIS_TO_END = 5000;

    private final SeedGoals goals;
    private final AddedMethodExamples added;
    private final RecordingSetup setup;
    private final WorkQueue workQueue;
    private final Path scratch;
    private final Duration budget;
    private final Consumer<String> say;
    private final long start = System.nanoTime();
    private final Set<Seed> seen = new HashSet<>();
    private final Thread thread;
    private volatile int reaching;
    private @Nullable ChildJvms childJvms;
    private volatile boolean closed;

    /** It starts at once. */
    public SeedPhase(
            SeedSource source,
            SeedGoals goals,
            AddedMethodExamples added,
            WorkQueue workQueue,
            Duration budget,
            Path scratch,
            Consumer<String> say) {
        this.goals = goals;
        this.added = added;
        this.setup = goals.setup(added.methods());
        this.workQueue = workQueue;
        this.budget = budget;
        this.scratch = scratch;
        this.say = say;
        workQueue.expectSeeds(true);
        thread = new Thread(() -> drain(source), "gainsay-seeds");
        thread.setDaemon(true);
        thread.start();
    }

    private void drain(SeedSource source) {
        try {
            if (millisLeftIfEdited() > 0) {
                source.supply(this);
            }
            workQueue.expectSeeds(false);
            if (added.hasSeeds()) {
                added.replay(childJvms());
            }
        } catch (IOException | RuntimeException failure) {
            if (!closed) {
                say.accept("The tests could not be learnt from: " + failure);
            }
        } finally {
            if (!seen.isEmpty()) {
                say.accept(
                        "Recorded " + seen.size() + " calls to start from, of which " + reaching + " reach a change");
            }
            workQueue.expectSeeds(false);
        }
    }

    @Override
    public RecordingSetup setup() {
        return setup;
    }

    @Override
    public synchronized ChildJvms childJvms() throws IOException {
        if (closed) {
            throw new InterruptedIOException("The run is over.");
        } else if (childJvms == null) {
            childJvms = new ChildJvms(Files.createTempDirectory(scratch, "recording"));
        }
        return childJvms;
    }

    @Override
    public Path scratch() {
        return scratch;
    }

    @Override
    public long millisLeft() {
        return reaching < ENOUGH && workQueue.wantsSeeds() ? restOfShare() : 0;
    }

    @Override
    public long millisLeftIfEdited() {
        return added.wantsSeeds() ? restOfShare() : millisLeft();
    }

    private long restOfShare() {
        long share = reaching >= MANY ? budget.toMillis() / 4 : budget.toMillis() * 2 / 3;
        return closed ? 0 : share - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    }

    @Override
    public boolean isReached() {
        return reaching > 0;
    }

    @Override
    public void accept(List<Seed> seeds) {
        int reached = reaching;
        for (Seed seed : seeds) {
            if (seen.add(seed)) {
                goals.calledBy(seed).forEach(target -> workQueue.offer(target, seed, true));
                goals.borrowersOf(seed).forEach(target -> workQueue.offer(target, seed, false));
                added.offer(seed);
                reached += seed.reaches() ? 1 : 0;
            }
        }
        reaching = reached;
    }

    /** Once the search is over, waits for the examples of added methods, while the budget lasts. */
    public void awaitExamples(BooleanSupplier interrupted) throws InterruptedException {
        while (!added.methods().isEmpty()
                && thread.isAlive()
                && !interrupted.getAsBoolean()
                && System.nanoTime() - workQueue.deadline() < 0) {
            thread.join(POLL_MILLIS);
        }
    }

    /** Ends the tests that are running, and waits until nothing more is written to the scratch folder. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            if (childJvms != null) {
                childJvms.close();
            }
        }
        try {
            thread.join(MILLIS_TO_END);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
