package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.Guests;
import dev.gainsay.diff.internal.schedule.Agenda;
import dev.gainsay.diff.internal.schedule.Foreman;
import dev.gainsay.diff.internal.schedule.Proofs;
import dev.gainsay.diff.internal.schedule.Replays;
import dev.gainsay.diff.internal.schedule.Thesis;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.work.Setup;
import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What {@code diff} and {@code check} have in common: workers search, a prover proves, and findings are replayed. */
final class Expedition {
    /** How long after the budget the workers may go on shrinking, and the replays on confirming. */
    private static final Duration WORKERS_GRACE = Duration.ofSeconds(3);

    private static final Duration REPLAYS_GRACE = Duration.ofSeconds(12);
    private static final long POLL_MILLIS = 20;

    private final Options options;
    private final Listener listener;
    private final String found;
    private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();
    private volatile boolean interrupted;

    /** Takes what to say before the name of a method with a finding. */
    Expedition(Options options, Listener listener, String found) {
        this.options = options;
        this.listener = listener;
        this.found = found;
    }

    void interrupt() {
        interrupted = true;
    }

    boolean wasInterrupted() {
        return interrupted;
    }

    void requireFixtures(List<Codebase> sides) {
        for (String fixture : options.fixtures()) {
            if (!sides.stream().allMatch(side -> side.isVisible(fixture.replace('.', '/'), true))) {
                throw new BadInput(
                        "--fixtures " + fixture + " is no public class" + (sides.size() > 1 ? " on both sides" : "")
                                + ": give its binary name, and if need be its folder with --class-path.");
            }
        }
    }

    /** Takes no thesis where nothing can be proved. */
    void explore(
            Agenda agenda,
            Guests guests,
            Foreman.Hiring hiring,
            Setup setup,
            Confirmer confirmer,
            @Nullable Thesis thesis)
            throws IOException, InterruptedException {
        long deadline = agenda.deadline();
        try (Replays replays = new Replays(
                        confirmer,
                        agenda,
                        (target, example) ->
                                listener.say(found + " " + target.name().brief()),
                        fault::set);
                Proofs unused = new Proofs(agenda, thesis, listener::warn, fault::set)) {
            List<Thread> foremen = new ArrayList<>();
            while (!agenda.isOver() && goesOn()) {
                // Workers join one by one, so that the first finding does not wait for JVMs that it has no need of.
                if (foremen.size() < options.jobs() && (foremen.isEmpty() || agenda.needsHands())) {
                    Thread foreman = new Thread(
                            new Foreman(foremen.size(), hiring, setup, agenda, replays, fault::set), "gainsay-foreman");
                    foreman.setDaemon(true);
                    foreman.start();
                    foremen.add(foreman);
                }
                listener.update(
                        1
                                - (deadline - System.nanoTime())
                                        / (double) options.budget().toNanos(),
                        agenda.status());
                Thread.sleep(POLL_MILLIS);
            }
            long end = Math.min(deadline, System.nanoTime());
            await(() -> foremen.stream().noneMatch(Thread::isAlive), end + WORKERS_GRACE.toNanos());
            await(replays::drain, end + REPLAYS_GRACE.toNanos());
            Throwable failure = fault.get();
            if (interrupted) {
                agenda.stop();
            } else if (failure != null) {
                throw new IllegalStateException("A worker could not be run. " + guests.complaints(), failure);
            }
        }
    }

    private boolean goesOn() {
        return !interrupted && fault.get() == null;
    }

    private void await(BooleanSupplier done, long until) throws InterruptedException {
        while (!done.getAsBoolean() && goesOn() && System.nanoTime() - until < 0) {
            Thread.sleep(POLL_MILLIS);
        }
    }
}
