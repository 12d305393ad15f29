package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.confirm.Confirmer;
import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.jvm.ChildJvms.ChildJvm;
import dev.gainsay.diff.internal.pairing.NameAlignment;
import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.schedule.ChangeEvidence;
import dev.gainsay.diff.internal.schedule.CostPhase;
import dev.gainsay.diff.internal.schedule.WorkQueue;
import dev.gainsay.diff.internal.schedule.WorkerSupervisor;
import dev.gainsay.diff.internal.seed.AddedMethodExamples;
import dev.gainsay.diff.internal.seed.SeedGoals;
import dev.gainsay.diff.internal.seed.SeedPhase;
import dev.gainsay.diff.internal.seed.SeedSource;
import dev.gainsay.diff.internal.select.ChangeMarks;
import dev.gainsay.diff.internal.select.ChangedConstant;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.PluginHosts;
import dev.gainsay.diff.internal.select.TypeIndexBuilder;
import dev.gainsay.diff.internal.store.CoverageRun;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.diff.internal.store.VerdictCache;
import dev.gainsay.internal.BadInput;
import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.Target;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import dev.gainsay.worker.internal.protocol.WorkerSetup;
import dev.gainsay.worker.internal.trial.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of {@code diff} or {@code check}: select, recall, search and prove, keep, and judge. */
public final class Pipeline {
    /** An exception's origin may lie some calls into the JDK. */
    private static final List<String> JVM_OPTIONS_OF_CHECK = List.of("-ea", "-XX:MaxJavaStackTraceDepth=16");

    private final List<SideBuild> sides;
    private final SideBuild old;
    private final SideBuild next;
    private final Options options;
    private final RunSettings settings;
    private final Listener listener;
    private @Nullable SeedSource seeds;
    private @Nullable ChildJvms lender;
    private volatile boolean interrupted;

    private Pipeline(List<SideBuild> sides, Options options, boolean cost, boolean exceptions, Listener listener) {
        this.sides = sides;
        this.old = sides.get(0);
        this.next = sides.get(sides.size() - 1);
        this.options = options;
        this.listener = listener;
        settings = new RunSettings(
                sides.stream().map(SideBuild::environment).toList(),
                options.strict(),
                options.roles(),
                options.fixtures(),
                cost,
                exceptions);
        if (cost && settings.hasTwoEnvironments()) {
            throw new BadInput("--cost needs both sides in one environment: leave out the options that part them.");
        }
    }

    /** With {@code cost}, it also compares how the steps grow. */
    public static Pipeline diff(SideBuild old, SideBuild next, Options options, boolean cost, Listener listener) {
        return new Pipeline(List.of(old, next), options, cost, false, listener);
    }

    /** With {@code exceptions}, those that a method does not throw on purpose count as failures. */
    public static Pipeline check(SideBuild build, Options options, boolean exceptions, Listener listener) {
        return new Pipeline(List.of(build), options, false, exceptions, listener);
    }

    /** Has the search start from the calls that a source gives, if there is one. */
    public Pipeline learningFrom(@Nullable SeedSource source) {
        seeds = source;
        return this;
    }

    /** Has a diff use the JVMs that an earlier one with the same class paths has left. */
    public Pipeline borrowingFrom(ChildJvms jvms) {
        lender = jvms;
        return this;
    }

    /** Makes {@link #run} return soon, with what it has. Any thread may call it. */
    public void interrupt() {
        interrupted = true;
    }

    /** The caller deletes the scratch folder. */
    public Report run(Path scratch) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + options.forSearch().minus(forCost()).toNanos();
        Nests nests = new Nests();
        try (Codebase before = open(old, nests);
                Codebase after = settings.isCheck() ? before : open(next, nests);
                ChildJvms childJvms = childJvms(scratch)) {
            requireFixtures(Stream.of(before, after).distinct().toList());
            WorkerSupervisor.Starter starter = startEarly(childJvms);
            Codebase aligned = settings.isCheck() ? after : NameAlignment.of(before, after, scratch);
            Set<String> hosts = settings.isCheck() ? Set.of() : PluginHosts.classes(before, aligned, options.filter());
            try (Codebase first = before.hosted(hosts);
                    Codebase last = aligned.hosted(hosts)) {
                List<Codebase> code = Stream.of(first, last).distinct().toList();
                Mode mode = settings.isCheck()
                        ? Mode.check(after, options.filter(), settings)
                        : Mode.diff(first, last, options.filter(), settings);
                mode.goals().warnings().forEach(listener::warn);
                return new Steps(code, mode, childJvms, scratch, deadline).run(starter);
            }
        }
    }

    private ChildJvms childJvms(Path scratch) throws IOException {
        return lender != null
                ? lender.lend()
                : new ChildJvms(scratch, settings.isCheck() ? JVM_OPTIONS_OF_CHECK : List.of());
    }

    private Duration forCost() {
        return settings.cost() ? CostPhase.shareOf(options.budget()) : Duration.ZERO;
    }

    static Codebase open(SideBuild side, Nests nests) throws IOException {
        return new Codebase(
                side.subject(), side.classPath(), nests, side.environment().release());
    }

    private void requireFixtures(List<Codebase> code) {
        for (String fixture : options.fixtures()) {
            if (!code.stream().allMatch(side -> side.isVisible(fixture.replace('.', '/'), true))) {
                throw new BadInput(
                        "--fixtures " + fixture + " is no public class" + (code.size() > 1 ? " on both sides" : "")
                                + ": give its binary name, and if need be its folder with --class-path.");
            }
        }
    }

    /** A JVM takes about as long to start as the selection does. */
    private WorkerSupervisor.Starter startEarly(ChildJvms childJvms) throws IOException {
        Queue<ChildJvm> ready =
                new ConcurrentLinkedQueue<>(List.of(childJvms.start(next.environment(), Worker.OPTIONS, Worker.class)));
        return jvmOptions -> {
            ChildJvm started = ready.poll();
            return started != null ? started : childJvms.start(next.environment(), jvmOptions, Worker.class);
        };
    }

    /** What follows the selection. */
    private final class Steps {
        private final List<Codebase> code;
        private final Mode mode;
        private final ChildJvms childJvms;
        private final Path scratch;
        private final Sharding sharding = new Sharding(options.filter(), settings);
        private final List<MethodResult> results = new ArrayList<>();
        private final BitSet excused = new BitSet();
        private final List<Target> unaccepted = new ArrayList<>();
        private final List<Target> own;
        private final WorkQueue workQueue;
        private final MemberMap members;
        private final Set<String> acceptedLines;
        private @Nullable TypeIndex typeIndex;

        Steps(List<Codebase> code, Mode mode, ChildJvms childJvms, Path scratch, long deadline) {
            this.code = code;
            this.mode = mode;
            this.childJvms = childJvms;
            this.scratch = scratch;
            members = code.get(code.size() - 1).members();
            acceptedLines = AcceptedChanges.of(options.accepted(), code, mode.goals(), options.filter(), settings);
            setAcceptedAside();
            own = sharding.own(unaccepted);
            workQueue = new WorkQueue(
                    mode.goals(),
                    own,
                    options.seed(),
                    new WorkQueue.Limits(options.budget(), deadline, options.inputsPerMethod()),
                    System::nanoTime);
        }

        private void setAcceptedAside() {
            for (MethodResult method : mode.goals().settled()) {
                boolean accepted = acceptedLines.contains(method.signature());
                results.add(
                        accepted
                                ? MethodResult.accepted(method.method(), method.verdict(), method.signature())
                                : method);
            }
            for (Target target : mode.goals().targets()) {
                if (acceptedLines.contains(target.signature())) {
                    results.add(MethodResult.accepted(target.name(), Verdict.SKIPPED, target.signature()));
                    excused.or(target.changes());
                } else {
                    unaccepted.add(target);
                }
            }
        }

        Report run(WorkerSupervisor.Starter starter) throws IOException, InterruptedException {
            List<MethodResult> documented = runDocumentedExamples();
            compareConstants();
            StorageOptions storage = options.keeping();
            if (storage == null) {
                search(starter);
            } else {
                searchWithStore(storage, starter);
            }
            results.addAll(workQueue.results());
            DocumentedExamples.addAll(documented, results);
            if (settings.cost()) {
                compareCost();
            }
            return report();
        }

        private List<MethodResult> runDocumentedExamples() throws IOException {
            if (mode.documented().isEmpty()) {
                return List.of();
            }
            try (Confirmer confirmer = confirmer()) {
                return mode.documented().stream()
                        .filter(method -> sharding.owns(method.name()))
                        .takeWhile(any -> !interrupted)
                        .map(method -> new DocumentedExamples(confirmer, method, workQueue.deadline()).result())
                        .toList();
            }
        }

        /** Every shard reads them all, since any may have to answer for the changes behind them. */
        private void compareConstants() throws IOException {
            if (mode.constants().isEmpty()) {
                return;
            }
            try (Confirmer confirmer = confirmer()) {
                long half = (workQueue.deadline() - System.nanoTime()) / 2;
                ConstantReads reads = new ConstantReads(confirmer, workQueue.deadline() - half);
                for (ChangedConstant constant : mode.constants()) {
                    Optional<MethodResult> result = options.accepted().contains(constant.signature())
                            ? Optional.of(MethodResult.accepted(constant.name(), Verdict.SKIPPED, constant.signature()))
                            : Optional.of(constant).filter(any -> !interrupted).flatMap(reads::compare);
                    result.ifPresent(results::add);
                    result.filter(read -> read.accepted() || read.verdict() != Verdict.SKIPPED)
                            .ifPresent(read -> excused.or(constant.changes()));
                }
            }
        }

        private void searchWithStore(StorageOptions storage, WorkerSupervisor.Starter starter)
                throws IOException, InterruptedException {
            VerdictCache.Run run = new VerdictCache.Run(
                    code,
                    mode.goals(),
                    own,
                    options.seed(),
                    options.budget().minus(forCost()),
                    settings.cacheKey(),
                    seeds == null ? "" : seeds.identity(),
                    options.fixtures().isEmpty());
            VerdictCache cache = new VerdictCache(storage, run, listener::warn);
            cache.recall(workQueue);
            search(starter);
            cache.keep(workQueue);
            if (storage.coverage()) {
                new CoverageRun(storage, settings.isCheck() ? "check" : "diff", listener::warn)
                        .take(run, workQueue, starter, setup(), scratch);
            }
        }

        private void search(WorkerSupervisor.Starter starter) throws IOException, InterruptedException {
            SeedSource source = seeds;
            if (source == null
                    || (own.isEmpty() && results.stream().noneMatch(each -> each.verdict() == Verdict.ADDED))) {
                examine(starter);
                return;
            }
            var added = new AddedMethodExamples(
                    results.stream()
                            .filter(each -> sharding.owns(each.method()))
                            .toList(),
                    code.get(code.size() - 1),
                    next.classPath(),
                    next.environment(),
                    typeIndex());
            var goals = new SeedGoals(code, mode.goals().marks(), own);
            try (SeedPhase seeding =
                    new SeedPhase(source, goals, added, workQueue, options.budget(), scratch, listener::say)) {
                examine(starter);
                seeding.awaitExamples(() -> interrupted);
            }
            results.replaceAll(added::addTo);
        }

        private TypeIndex typeIndex() {
            if (typeIndex == null) {
                typeIndex = TypeIndexBuilder.build(code, options.roles());
            }
            return typeIndex;
        }

        private void examine(WorkerSupervisor.Starter starter) throws IOException, InterruptedException {
            if (own.isEmpty()) {
                return;
            }
            listener.say("Examining " + own.size() + (own.size() == 1 ? " method" : " methods"));
            String found = settings.isCheck() ? "Found a failure in" : "Found a difference in";
            try (Confirmer confirmer = confirmer()) {
                new SearchPhase(options, listener, found, () -> interrupted)
                        .run(workQueue, childJvms, starter, setup(), confirmer, mode.proofGoal());
            }
        }

        private void compareCost() throws IOException, InterruptedException {
            long deadline = workQueue.deadline() + forCost().toNanos();
            try (Confirmer confirmer = confirmer()) {
                new CostPhase(childJvms, next.environment(), setup(), confirmer, options.seed(), deadline)
                        .amend(results, own, () -> interrupted);
            }
        }

        private Report report() {
            results.removeIf(method -> !sharding.owns(method.method()));
            MethodResult.joinDeclared(results);
            results.replaceAll(method -> method.following(members));
            results.sort(Comparator.comparing(MethodResult::method));
            ChangeEvidence evidence = workQueue.evidence();
            evidence.excused().or(excused);
            Completeness completeness = new CompletenessGate(own, results, evidence, options.accepted())
                    .judge(mode.goals().obligations());
            Report whole = new Report(
                    settings.isCheck() ? "" : old.name(),
                    next.name(),
                    options.seed(),
                    results,
                    mode.goals().unreached(evidence.passed(), evidence.excused()),
                    completeness,
                    interrupted,
                    null);
            return sharding.cut(whole, code, unaccepted, evidence.excused());
        }

        /** In a check, an example is replayed beside the code that says what it should have done, as if that were a side. */
        private Confirmer confirmer() throws IOException {
            return new Confirmer(
                    childJvms,
                    List.of(old.classPath(), next.classPath()),
                    List.of(old.environment(), next.environment()),
                    members);
        }

        private WorkerSetup setup() {
            ChangeMarks marks = mode.goals().marks();
            List<WorkerSetup.Side> setups = new ArrayList<>();
            for (int i = 0; i < sides.size(); i++) {
                List<String> classPath =
                        code.get(i).classPath().stream().map(Path::toString).toList();
                setups.add(new WorkerSetup.Side(classPath, marks.watches(i < sides.size() - 1)));
            }
            List<String> remoteSide = settings.hasTwoEnvironments()
                    ? List.copyOf(childJvms
                            .command(old.environment(), Worker.OPTIONS, Worker.class)
                            .command())
                    : List.of();
            return new WorkerSetup(
                    setups,
                    marks.all().size(),
                    typeIndex(),
                    options.fixtures(),
                    options.strict(),
                    remoteSide,
                    mode.rules());
        }
    }
}
