package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.select.SearchGoals;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.ProofResult.Open;
import dev.gainsay.worker.internal.protocol.Assignment;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Candidate;
import dev.gainsay.worker.internal.protocol.CoverageRequest;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Decides which method a worker searches next, and keeps each method's progress. Any thread may call it. */
public final class WorkQueue {
    private static final long SHORTEST_MILLIS = 25;
    private static final long LONGEST_MILLIS = 300;
    private static final long SHRINK_MILLIS = 1000;
    private static final int FEW = 16;

    private static final long LONG_SEARCH_MILLIS = 12_000;

    private final SearchGoals goals;
    private final List<MethodProgress> methods = new ArrayList<>();
    private final Map<Integer, MethodProgress> byId = new HashMap<>();
    private final ChangeRanking ranking;
    private final SearchResults results;
    private final GuaranteedShares guaranteed;
    private final long seed;
    private final Limits limits;
    private final LongSupplier clock;
    private long provingMillis;
    private int rejections;
    private boolean stopped;
    private boolean expectsSeeds;

    /** When to stop. The deadline is a reading of the queue's clock. */
    public record Limits(Duration budget, long deadline, long inputsPerMethod) {}

    /** The clock gives nanoseconds. */
    public WorkQueue(SearchGoals goals, List<Target> targets, long seed, Limits limits, LongSupplier clock) {
        this.clock = clock;
        this.goals = goals;
        this.ranking = new ChangeRanking(goals);
        this.results = new SearchResults(goals, methods, ranking);
        this.guaranteed = new GuaranteedShares(goals, methods, limits);
        this.seed = seed;
        this.limits = limits;
        Map<Integer, Double> interests = TimeShares.of(targets, goals::isInternal);
        for (Target target : targets) {
            BitSet nearest = new BitSet();
            if (target.nearest() >= 0) {
                nearest.set(target.nearest());
            }
            MethodProgress method = new MethodProgress(
                    target, goals.marks().changedBlocks(nearest), interests.getOrDefault(target.id(), 1.0));
            method.proofStatus.owed = goals.demandsProof(target);
            method.ofDependency = goals.reachesOnlyDependencies(target);
            methods.add(method);
            byId.put(target.id(), method);
        }
    }

    public long deadline() {
        return limits.deadline();
    }

    private long millisLeft() {
        return stopped ? 0 : TimeUnit.NANOSECONDS.toMillis(limits.deadline() - clock.getAsLong());
    }

    /** Whether there is nothing more to search, for want of time or of methods. */
    public synchronized boolean isOver() {
        return millisLeft() <= 0
                || methods.stream()
                        .allMatch(method -> method.isDone(limits)
                                && !(expectsSeeds && method.wantsSeeds())
                                && method.pending == 0
                                && method.workersOnIt == 0
                                && !method.awaitsProof());
    }

    /** While seeds are expected, the methods that they could help keep the search going. */
    public synchronized void expectSeeds(boolean expected) {
        expectsSeeds = expected;
        notifyAll();
    }

    public synchronized boolean wantsSeeds() {
        return millisLeft() > 0 && methods.stream().anyMatch(MethodProgress::wantsSeeds);
    }

    /** {@code direct} says that the seed is a call of this very method, and not of another of its receiver. */
    public synchronized void offer(Target target, Seed seed, boolean direct) {
        MethodProgress method = progressOf(target);
        if (method.wantsSeeds()) {
            method.seeded.offer(seed, direct);
        }
    }

    /** Whether another worker would pay for its start: there are many methods, or a first search and proof settled nothing. */
    public synchronized boolean needsAnotherWorker() {
        return methods.size() > FEW
                || (GuaranteedShares.spentOn(methods) > LONGEST_MILLIS
                        && methods.stream()
                                .allMatch(method -> method.pending == 0
                                        && !(method.awaitsProof() && method.proofStatus.verdict == null)));
    }

    /** Whether each method that is left is small, and has a long search ahead. */
    synchronized boolean favoursOptimisingCompiler() {
        long room = millisLeft() / LONG_SEARCH_MILLIS;
        List<MethodProgress> open = methods.stream()
                .filter(method -> !method.isDone(limits))
                .limit(room + 1)
                .toList();
        return !open.isEmpty() && open.size() <= room && open.stream().allMatch(MethodProgress::runsFast);
    }

    public synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    /** What one worker's JVM has been told so far. */
    static final class WorkerKnowledge {
        final int worker;
        final long salt;
        final Set<Integer> known = new HashSet<>();
        /** By method, how many of its seeds. */
        final Map<Integer, Integer> seeds = new HashMap<>();

        int rejections;

        WorkerKnowledge(int worker, int restarts) {
            this.worker = worker;
            this.salt = Chance.mix(worker * 1000L + restarts);
        }
    }

    /** Waits until there is work for a worker. Null when there will be none. */
    synchronized @Nullable Assignment next(WorkerKnowledge knowledge) throws InterruptedException {
        while (!isOver()) {
            MethodProgress best = null;
            double least = Double.MAX_VALUE;
            for (MethodProgress method : guaranteed.eligible()) {
                // A method stays with the worker that has its corpus, unless it has waited long or nothing else is
                // left.
                double claim = method.isDone(limits)
                        ? Double.MAX_VALUE
                        : method.claim(ranking.reached())
                                * (method.home < 0 || method.home == knowledge.worker ? 1 : TimeShares.COST_OF_MOVING)
                                * (1 + TimeShares.COST_OF_MOVING * method.workersOnIt);
                if (claim < least) {
                    best = method;
                    least = claim;
                }
            }
            if (best != null) {
                return assign(best, knowledge);
            }
            wait(50);
        }
        return null;
    }

    private Assignment assign(MethodProgress method, WorkerKnowledge knowledge) {
        Target target = method.target;
        method.home = method.home < 0 ? knowledge.worker : method.home;
        method.workersOnIt++;
        boolean reload = knowledge.rejections < rejections / 2;
        knowledge.rejections = rejections / 2;
        long shortest = method.spentMillis == 0 ? firstTurnMillis() : SHORTEST_MILLIS;
        long millis = Math.min(millisLeft(), Math.max(shortest, Math.min(LONGEST_MILLIS, method.spentMillis / 2)));
        List<Seed> seeds = null;
        if (method.favoursSeeds()) {
            seeds = method.seeded.handOver(knowledge.seeds.getOrDefault(target.id(), 0));
            knowledge.seeds.merge(target.id(), seeds.size(), Integer::sum);
        }
        boolean first = knowledge.known.add(seeds == null ? target.id() : ~target.id());
        List<String> tapes = List.of();
        if (first) {
            tapes = seeds == null ? method.corpus() : List.copyOf(method.seeded.tapes);
        }
        return new Assignment(
                target,
                first ? goals.constants(target) : List.of(),
                Chance.mix(seed) + knowledge.salt + target.name().toString().hashCode(),
                millis,
                shrinkMillis(method),
                new HashSet<>(method.closed),
                reload,
                seeds == null ? method.takeLeads() : List.of(),
                tapes,
                seeds);
    }

    /** A large input takes seconds to shrink. It gets them, unless that would leave too little for other methods' examples. */
    private long shrinkMillis(MethodProgress method) {
        long differing = methods.stream().filter(each -> !each.closed.isEmpty()).count();
        long millis = Math.max(SHRINK_MILLIS, Math.min(6 * SHRINK_MILLIS, millisLeft() / (2 + differing)));
        return method.isExplained() ? millis / 3 : millis;
    }

    /** Among thousands of methods, so short that all first turns together leave most of the budget. */
    private long firstTurnMillis() {
        return Math.max(2, Math.min(SHORTEST_MILLIS, limits.budget().toMillis() / 4 / methods.size()));
    }

    private MethodProgress progressOf(Target target) {
        return Objects.requireNonNull(byId.get(target.id()));
    }

    /** The result is null if the worker died. */
    synchronized void finished(Assignment assignment, @Nullable AssignmentResult progress, long millis) {
        MethodProgress method = progressOf(assignment.target());
        method.workersOnIt--;
        if (progress != null) {
            method.record(progress, millis, assignment.seeds() != null);
            ranking.record(progress);
        } else if (millisLeft() > 0) {
            method.died(millis);
        }
        notifyAll();
    }

    /** Whether a candidate is to be replayed: another worker may have found its like. */
    synchronized boolean admit(Target target, Candidate candidate) {
        MethodProgress method = progressOf(target);
        boolean admitted = method.closed.add(candidate.cause());
        method.pending += admitted ? 1 : 0;
        return admitted;
    }

    synchronized void note(Target target, String note) {
        progressOf(target).notes.add(note);
    }

    /** The example is null if the candidate did not replay. Returns whether this is the method's first finding. */
    synchronized boolean replayed(Target target, Candidate candidate, @Nullable ReplayedExample example) {
        MethodProgress method = progressOf(target);
        method.pending--;
        if (example != null) {
            method.confirmed(example, candidate);
        } else {
            method.rejected(candidate);
            rejections++;
        }
        notifyAll();
        return example != null && method.findings.size() == 1;
    }

    /**
     * A method to prove.
     *
     * @param millis the most that it may take
     * @param attemptsLeft with this one; each is longer than the one before
     */
    record ProofTask(Target target, long millis, int attemptsLeft, boolean demands) {}

    synchronized void expectProofs(boolean expected) {
        int attempts = expected ? methods.size() > FEW ? 3 : 2 : 0;
        methods.forEach(method -> method.proofStatus.attemptsLeft = method.cached ? 0 : attempts);
    }

    /** Waits until a method is worth proving. Null when none will be. Proofs get at most half the budget, unless all else is done. */
    synchronized @Nullable ProofTask nextToProve() throws InterruptedException {
        while (!isOver()) {
            List<MethodProgress> ready = methods.stream()
                    .filter(method -> method.awaitsProof() && method.spentMillis > 0 && method.pending == 0)
                    .toList();
            boolean idle = ready.size()
                            == methods.stream()
                                    .filter(method -> !method.isDone(limits) || method.awaitsProof())
                                    .count()
                    && ready.size() <= 2;
            long allowance = Math.min(
                    millisLeft(), idle ? Long.MAX_VALUE : limits.budget().toMillis() / 2 - provingMillis);
            MethodProgress best = ready.stream()
                    .min(Comparator.<MethodProgress>comparingInt(method -> -method.proofStatus.attemptsLeft)
                            .thenComparingInt(method -> method.target.distance()))
                    .orElse(null);
            // Among many methods, a proof would take the processor from those that have not been run at all.
            boolean early =
                    methods.stream().filter(MethodProgress::awaitsFirstTurn).count() > FEW;
            if (best != null && allowance > SHORTEST_MILLIS && !early) {
                int left = best.proofStatus.attemptsLeft;
                return new ProofTask(
                        best.target, allowance * 3 / 4 / (left == 1 ? ready.size() : 1), left, best.proofStatus.owed);
            }
            wait(50);
        }
        return null;
    }

    /** Has the next worker on a method try some arguments. */
    synchronized void follow(Target target, List<List<@Nullable Object>> leads) {
        progressOf(target).proofStatus.leads.addAll(leads);
        notifyAll();
    }

    /** The changed blocks nearest to a method, and its reads of changed fields, that no input has reached. */
    synchronized BitSet unreached(Target target) {
        BitSet unreached = (BitSet) progressOf(target).nearBlocks.clone();
        if (target.changes().cardinality() <= FEW) {
            unreached.or(goals.marks().reads(target.changes()));
        }
        unreached.andNot(ranking.reached());
        return unreached;
    }

    synchronized void attempted(Target target, ProofResult verdict, boolean again, boolean demandMet, long millis) {
        ProofStatus proofStatus = progressOf(target).proofStatus;
        proofStatus.verdict = verdict;
        proofStatus.attemptsLeft = again && proofStatus.obstacle() != null ? proofStatus.attemptsLeft - 1 : 0;
        proofStatus.owed &= !demandMet;
        provingMillis += millis;
        notifyAll();
    }

    /** Starts a method from an earlier run's memo. If that is settled, it gets no more work. */
    public synchronized void recall(Target target, MethodSummary memo) {
        MethodProgress method = progressOf(target);
        method.stored = memo.tapes();
        method.inputs = memo.inputs();
        method.reached.or(memo.reached());
        ranking.reached().or(memo.marks());
        if (memo.settled()) {
            method.cached = true;
            method.notes.addAll(memo.notes());
            method.proofStatus.verdict = memo.proof();
            method.proofStatus.owed = false;
        }
    }

    /** For each of a method's searches, the request to run again the inputs that it kept. They share the time. */
    public synchronized List<CoverageRequest> recounts(Target target, long millis) {
        MethodProgress method = progressOf(target);
        SeedProgress seeded = method.seeded;
        return seeded.tapes.isEmpty()
                ? List.of(new CoverageRequest(target, null, method.corpus(), millis))
                : List.of(
                        new CoverageRequest(target, null, method.corpus(), millis / 2),
                        new CoverageRequest(target, List.copyOf(seeded.seeds), List.copyOf(seeded.tapes), millis / 2));
    }

    public synchronized MethodSummary memo(Target target) {
        MethodProgress method = progressOf(target);
        String obstacle = method.proofStatus.obstacle();
        return new MethodSummary(
                method.inputs,
                method.reached,
                reached(),
                List.copyOf(method.notes),
                obstacle == null ? method.proofStatus.verdict : new Open(obstacle, List.of()),
                method.corpus(),
                method.isSettled() && !stopped);
    }

    /** The marks that any input has passed. */
    public synchronized BitSet reached() {
        return (BitSet) ranking.reached().clone();
    }

    public synchronized ChangeEvidence evidence() {
        return results.evidence(reached());
    }

    /** One line on how the search is going. */
    public synchronized String status() {
        return results.status();
    }

    public synchronized List<MethodResult> results() {
        return results.ofMethods(stopped);
    }
}
