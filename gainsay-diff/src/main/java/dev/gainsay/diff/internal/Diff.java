package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.cost.Costs;
import dev.gainsay.diff.internal.jvm.Guests;
import dev.gainsay.diff.internal.jvm.Guests.Guest;
import dev.gainsay.diff.internal.result.MethodName;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.schedule.Agenda;
import dev.gainsay.diff.internal.schedule.Foreman;
import dev.gainsay.diff.internal.schedule.Thesis;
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

/** One run of {@code gainsay diff}. */
public final class Diff {
    private final Build old;
    private final Build next;
    private final Options options;
    private final Listener listener;
    private final Expedition expedition;
    private boolean cost;

    public Diff(Build old, Build next, Options options, Listener listener) {
        this.old = old;
        this.next = next;
        this.options = options;
        this.listener = listener;
        this.expedition = new Expedition(options, listener, "Found a difference in");
    }

    /** Makes {@link #run} also compare how the steps grow. */
    public void compareCost() {
        if (hasTwoEnvironments()) {
            throw new BadInput("--cost needs both sides in one environment: leave out the options that part them.");
        }
        cost = true;
    }

    /** Makes {@link #run} return soon, with what it has. Any thread may call it. */
    public void interrupt() {
        expedition.interrupt();
    }

    /** Takes a folder that the caller deletes. */
    public Report run(Path scratch) throws IOException, InterruptedException {
        Duration forCost = cost ? Costs.shareOf(options.budget()) : Duration.ZERO;
        long deadline = System.nanoTime() + options.forSearch().minus(forCost).toNanos();
        Nests nests = new Nests();
        try (Codebase before = new Codebase(
                        old.subject(), old.classPath(), nests, old.environment().release());
                Codebase after = new Codebase(
                        next.subject(),
                        next.classPath(),
                        nests,
                        next.environment().release());
                Guests guests = new Guests(scratch)) {
            expedition.requireFixtures(List.of(before, after));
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
            Sharding sharding = new Sharding(options);
            List<Target> own = sharding.own(targets);
            Agenda agenda = new Agenda(selection, own, options.seed(), options.budget(), deadline);
            Archive archive = new Archive(
                    options,
                    options.budget().minus(forCost),
                    listener,
                    List.of(before, after),
                    selection,
                    own,
                    old.environment(),
                    old.environment().release(),
                    next.environment(),
                    next.environment().release(),
                    cost);
            archive.recall(agenda);
            if (!own.isEmpty()) {
                listener.say("Examining " + own.size() + (own.size() == 1 ? " method" : " methods"));
                Foreman.Hiring hiring = jvm -> {
                    Guest started = ready.poll();
                    return started != null ? started : guests.start(next.environment(), jvm, Worker.class);
                };
                Thesis thesis = hasTwoEnvironments()
                        ? null
                        : new Equivalence(before.files(), after.files(), selection.marks(), options.strict());
                try (Confirmer confirmer = confirmer(guests)) {
                    expedition.explore(
                            agenda,
                            guests,
                            hiring,
                            setup(selection, List.of(before, after), guests),
                            confirmer,
                            thesis);
                }
            }
            archive.keep(
                    agenda,
                    guests,
                    next.environment(),
                    () -> setup(selection, List.of(before, after), guests),
                    scratch);
            results.addAll(agenda.results());
            excused.or(agenda.provedChanges());
            excused.or(agenda.blamedChanges());
            if (cost) {
                Setup setup = setup(selection, List.of(before, after), guests);
                try (Confirmer confirmer = confirmer(guests)) {
                    new Costs(
                                    guests,
                                    next.environment(),
                                    setup,
                                    confirmer,
                                    options.seed(),
                                    deadline + forCost.toNanos())
                            .amend(results, own, expedition::wasInterrupted);
                }
            }
            results.sort(Comparator.comparing(MethodResult::method));
            Report report = new Report(
                    old.name(),
                    next.name(),
                    options.seed(),
                    results,
                    selection.unreached(agenda.reached(), excused),
                    expedition.wasInterrupted());
            return sharding.cut(
                    report,
                    List.of(before, after),
                    targets,
                    excused,
                    old.environment().options(),
                    next.environment().options(),
                    hasTwoEnvironments(),
                    cost);
        }
    }

    private Confirmer confirmer(Guests guests) throws IOException {
        return new Confirmer(
                guests, List.of(old.classPath(), next.classPath()), List.of(old.environment(), next.environment()));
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

    private Setup setup(Selection selection, List<Codebase> sides, Guests guests) {
        Marks marks = selection.marks();
        List<Setup.Side> setups = List.of(
                new Setup.Side(names(old), marks.watches(true)), new Setup.Side(names(next), marks.watches(false)));
        List<String> twin = hasTwoEnvironments()
                ? List.copyOf(guests.command(old.environment(), Worker.OPTIONS, Worker.class)
                        .command())
                : List.of();
        return new Setup(
                setups, marks.all().size(), Directory.of(sides), options.fixtures(), options.strict(), twin, null);
    }

    private static List<String> names(Build side) {
        return side.classPath().stream().map(Path::toString).toList();
    }
}
