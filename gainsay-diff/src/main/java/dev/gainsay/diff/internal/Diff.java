package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.Guests;
import dev.gainsay.diff.internal.jvm.Guests.Guest;
import dev.gainsay.diff.internal.result.MethodName;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.schedule.Agenda;
import dev.gainsay.diff.internal.schedule.Foreman;
import dev.gainsay.diff.internal.schedule.Replays;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Directory;
import dev.gainsay.diff.internal.select.Marks;
import dev.gainsay.diff.internal.select.Selection;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.diff.internal.work.Setup;
import dev.gainsay.diff.internal.work.Worker;
import dev.gainsay.internal.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of {@code gainsay diff}. */
public final class Diff {
    /** How long after the budget the workers may go on shrinking, and the replays on confirming. */
    private static final Duration WORKERS_GRACE = Duration.ofSeconds(3);

    private static final Duration REPLAYS_GRACE = Duration.ofSeconds(12);
    private static final long POLL_MILLIS = 20;

    private final Build old;
    private final Build next;
    private final Options options;
    private final Listener listener;
    private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();
    private volatile boolean interrupted;

    public Diff(Build old, Build next, Options options, Listener listener) {
        this.old = old;
        this.next = next;
        this.options = options;
        this.listener = listener;
    }

    /** Makes {@link #run} return soon, with what it has. Any thread may call it. */
    public void interrupt() {
        interrupted = true;
    }

    /** Takes a folder that the caller deletes. */
    public Report run(Path scratch) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + options.budget().toNanos();
        Nests nests = new Nests();
        try (Codebase before = new Codebase(
                        old.subject(), old.classPath(), nests, old.environment().release());
                Codebase after = new Codebase(
                        next.subject(),
                        next.classPath(),
                        nests,
                        next.environment().release());
                Guests guests = new Guests(scratch)) {
            requireFixtures(List.of(before, after));
            // A JVM takes about as long to start as the selection does.
            Queue<Guest> ready = new ConcurrentLinkedQueue<>(
                    List.of(guests.start(next.environment(), Worker.OPTIONS, Worker.class)));
            Selection selection = new Selection(before, after, options.filter(), hasTwoEnvironments());
            List<MethodResult> results = new ArrayList<>();
            selection
                    .oneSided()
                    .forEach(method -> results.add(
                            isAccepted(method.signature())
                                    ? accepted(method.method(), method.verdict(), method.signature())
                                    : method));
            List<Target> targets = new ArrayList<>();
            BitSet excused = new BitSet();
            for (Target target : selection.targets()) {
                if (isAccepted(target.signature())) {
                    results.add(accepted(target.name(), Verdict.SKIPPED, target.signature()));
                    excused.or(target.changes());
                } else {
                    targets.add(target);
                }
            }
            Agenda agenda = new Agenda(selection, targets, options.seed(), options.budget(), deadline);
            if (!targets.isEmpty()) {
                listener.say("Examining " + targets.size() + (targets.size() == 1 ? " method" : " methods"));
                Foreman.Hiring hiring = () -> {
                    Guest started = ready.poll();
                    return started != null ? started : guests.start(next.environment(), Worker.OPTIONS, Worker.class);
                };
                explore(agenda, guests, hiring, setup(selection, List.of(before, after), guests), deadline);
            }
            results.addAll(agenda.results());
            results.sort(Comparator.comparing(MethodResult::method));
            return new Report(
                    old.name(),
                    next.name(),
                    options.seed(),
                    results,
                    selection.unreached(agenda.reached(), excused),
                    interrupted);
        }
    }

    private boolean hasTwoEnvironments() {
        return !old.environment().equals(next.environment());
    }

    private boolean isAccepted(String signature) {
        return options.accepted().contains(signature);
    }

    private static MethodResult accepted(MethodName method, Verdict verdict, String signature) {
        return MethodResult.unexamined(method, verdict, "its change has been accepted", signature, true);
    }

    private void requireFixtures(List<Codebase> sides) {
        for (String fixture : options.fixtures()) {
            if (!sides.stream().allMatch(side -> side.isVisible(fixture.replace('.', '/'), true))) {
                throw new BadInput(
                        "--fixtures " + fixture
                                + " is no public class on both sides: give its binary name, and if need be its folder with --class-path.");
            }
        }
    }

    private Setup setup(Selection selection, List<Codebase> sides, Guests guests) {
        Marks marks = selection.marks();
        List<Setup.Side> setups = List.of(
                new Setup.Side(names(old), marks.watches(true)), new Setup.Side(names(next), marks.watches(false)));
        List<String> twin = hasTwoEnvironments()
                ? List.copyOf(guests.command(old.environment(), Worker.OPTIONS, Worker.class)
                        .command())
                : List.of();
        return new Setup(setups, marks.all().size(), Directory.of(sides), options.fixtures(), options.strict(), twin);
    }

    private static List<String> names(Build side) {
        return side.classPath().stream().map(Path::toString).toList();
    }

    private void explore(Agenda agenda, Guests guests, Foreman.Hiring hiring, Setup setup, long deadline)
            throws IOException, InterruptedException {
        try (Confirmer confirmer = new Confirmer(
                        guests,
                        List.of(old.classPath(), next.classPath()),
                        List.of(old.environment(), next.environment()));
                Replays replays = new Replays(
                        confirmer,
                        agenda,
                        (target, example) -> listener.say(
                                "Found a difference in " + target.name().brief()),
                        fault::set)) {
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
