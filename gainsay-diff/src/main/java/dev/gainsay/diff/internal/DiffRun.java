package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.schedule.CostPhase;
import dev.gainsay.diff.internal.schedule.ProofGoal;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.diff.internal.schedule.WorkerSupervisor;
import dev.gainsay.diff.internal.select.ChangeMarks;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Selection;
import dev.gainsay.diff.internal.select.TypeIndexBuilder;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.trial.Worker;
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
public final class DiffRun {
    private final SideBuild old;
    private final SideBuild next;
    private final Options options;
    private final Listener listener;
    private final Pipeline pipeline;
    private boolean cost;

    public DiffRun(SideBuild old, SideBuild next, Options options, Listener listener) {
        this.old = old;
        this.next = next;
        this.options = options;
        this.listener = listener;
        this.pipeline = new Pipeline(options, listener, "Found a difference in");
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
        pipeline.interrupt();
    }

    /** Takes a folder that the caller deletes. */
    public Report run(Path scratch) throws IOException, InterruptedException {
        Duration forCost = cost ? CostPhase.shareOf(options.budget()) : Duration.ZERO;
        long deadline = System.nanoTime() + options.forSearch().minus(forCost).toNanos();
        Nests nests = new Nests();
        try (Codebase before = new Codebase(
                        old.subject(), old.classPath(), nests, old.environment().release());
                Codebase after = new Codebase(
                        next.subject(),
                        next.classPath(),
                        nests,
                        next.environment().release());
                ChildJvms childJvms = new ChildJvms(scratch)) {
            pipeline.requireFixtures(List.of(before, after));
            // A JVM takes about as long to start as the selection does.
            Queue<ChildJvm> ready = new ConcurrentLinkedQueue<>(
                    List.of(childJvms.start(next.environment(), Worker.OPTIONS, Worker.class)));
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
            WorkQueue workQueue = new WorkQueue(selection, own, options.seed(), options.budget(), deadline);
            StoredResults archive = new StoredResults(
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
            archive.recall(workQueue);
            if (!own.isEmpty()) {
                listener.say("Examining " + own.size() + (own.size() == 1 ? " method" : " methods"));
                WorkerSupervisor.Hiring hiring = jvm -> {
                    ChildJvm started = ready.poll();
                    return started != null ? started : childJvms.start(next.environment(), jvm, Worker.class);
                };
                ProofGoal goal = hasTwoEnvironments()
                        ? null
                        : new EquivalenceGoal(before.files(), after.files(), selection.marks(), options.strict());
                try (Confirmer confirmer = confirmer(childJvms)) {
                    pipeline.explore(
                            workQueue,
                            childJvms,
                            hiring,
                            setup(selection, List.of(before, after), childJvms),
                            confirmer,
                            goal);
                }
            }
            archive.keep(
                    workQueue,
                    childJvms,
                    next.environment(),
                    () -> setup(selection, List.of(before, after), childJvms),
                    scratch);
            results.addAll(workQueue.results());
            excused.or(workQueue.provedChanges());
            excused.or(workQueue.blamedChanges());
            if (cost) {
                WorkerSetup setup = setup(selection, List.of(before, after), childJvms);
                try (Confirmer confirmer = confirmer(childJvms)) {
                    new CostPhase(
                                    childJvms,
                                    next.environment(),
                                    setup,
                                    confirmer,
                                    options.seed(),
                                    deadline + forCost.toNanos())
                            .amend(results, own, pipeline::wasInterrupted);
                }
            }
            results.sort(Comparator.comparing(MethodResult::method));
            Report report = new Report(
                    old.name(),
                    next.name(),
                    options.seed(),
                    results,
                    selection.unreached(workQueue.reached(), excused),
                    pipeline.wasInterrupted());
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

    private Confirmer confirmer(ChildJvms childJvms) throws IOException {
        return new Confirmer(
                childJvms, List.of(old.classPath(), next.classPath()), List.of(old.environment(), next.environment()));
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

    private WorkerSetup setup(Selection selection, List<Codebase> sides, ChildJvms childJvms) {
        ChangeMarks marks = selection.marks();
        List<WorkerSetup.Side> setups = List.of(
                new WorkerSetup.Side(names(old), marks.watches(true)),
                new WorkerSetup.Side(names(next), marks.watches(false)));
        List<String> remoteSide = hasTwoEnvironments()
                ? List.copyOf(childJvms
                        .command(old.environment(), Worker.OPTIONS, Worker.class)
                        .command())
                : List.of();
        return new WorkerSetup(
                setups,
                marks.all().size(),
                TypeIndexBuilder.build(sides),
                options.fixtures(),
                options.strict(),
                remoteSide,
                null);
    }

    private static List<String> names(SideBuild side) {
        return side.classPath().stream().map(Path::toString).toList();
    }
}
