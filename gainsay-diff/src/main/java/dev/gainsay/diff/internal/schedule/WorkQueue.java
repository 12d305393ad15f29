package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.result.Effort;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Proof;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.SearchGoals;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.prove.internal.ProofResult.Open;
import dev.gainsay.worker.internal.protocol.Assignment;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Candidate;
import dev.gainsay.worker.internal.protocol.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which method a worker searches next, and keeps each method's progress. Any thread may call it. */
public final class WorkQueue {
    private static final long SHORTEST_MILLIS = 25;
    private static final long LONGEST_MILLIS = 300;
    private static final long SHRINK_MILLIS = 1000;
    private static final int FEW = 16;

    private static final long HAUL_MILLIS = 12_000;

    private final SearchGoals selection;
    private final List<MethodProgress> progressById = new ArrayList<>();
    private final Map<Integer, MethodProgress> byId = new HashMap<>();
    private final ChangeRanking blame;
    private final long seed;
    private final long budgetMillis;
    private final long deadline;
    private long provingMillis;
    private int rejections;
    private boolean stopped;

    /** The deadline is in {@link System#nanoTime}. */
    public WorkQueue(SearchGoals selection, List<Target> targets, long seed, Duration budget, long deadline) {
        this.selection = selection;
        this.blame = new ChangeRanking(selection);
        this.seed = seed;
        this.budgetMillis = budget.toMillis();
        this.deadline = deadline;
        Map<Integer, List<Target>> byChange = targets.stream().collect(Collectors.groupingBy(Target::nearest));
        Map<Integer, Double> interests = new HashMap<>();
        byChange.forEach((change, siblings) -> share(siblings, change >= 0, interests));
        for (Target target : targets) {
            BitSet nearest = new BitSet();
            if (target.nearest() >= 0) {
                nearest.set(target.nearest());
            }
            MethodProgress methodProgress = new MethodProgress(
                    target, selection.marks().changedBlocks(nearest), interests.getOrDefault(target.id(), 1.0));
            methodProgress.proofStatus.owed = selection.demandsProof(target);
            progressById.add(methodProgress);
            byId.put(target.id(), methodProgress);
        }
    }

    /** The methods nearest to a change get most of its share, and forty callers of one helper do not get forty shares. */
    private static void share(List<Target> siblings, boolean ofOneChange, Map<Integer, Double> interests) {
        int least = siblings.stream().mapToInt(Target::distance).min().orElseThrow();
        Map<Integer, Long> equallyFar =
                siblings.stream().collect(Collectors.groupingBy(Target::distance, Collectors.counting()));
        for (Target target : siblings) {
            double crowd = ofOneChange ? Math.pow(equallyFar.getOrDefault(target.distance(), 1L), 0.6) : 1;
            interests.put(
                    target.id(), 1 / Math.pow(1 + target.distance() - least, 1.6) / Math.pow(1 + least, 0.4) / crowd);
        }
    }

    public long deadline() {
        return deadline;
    }

    private long millisLeft() {
        return stopped ? 0 : TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
    }

    /** Whether there is nothing more to search, for want of time or of methods. */
    public synchronized boolean isOver() {
        return millisLeft() <= 0
                || progressById.stream()
                        .allMatch(methodProgress -> methodProgress.isDone(budgetMillis)
                                && methodProgress.pending == 0
                                && methodProgress.workersOnIt == 0
                                && !methodProgress.awaitsProof());
    }

    /** Whether another worker would pay for its start: there are many methods, or a first search and proof settled nothing. */
    public synchronized boolean needsHands() {
        return progressById.size() > FEW
                || (progressById.stream()
                                        .mapToLong(methodProgress -> methodProgress.spentMillis)
                                        .sum()
                                > LONGEST_MILLIS
                        && progressById.stream()
                                .allMatch(methodProgress -> methodProgress.pending == 0
                                        && !(methodProgress.awaitsProof()
                                                && methodProgress.proofStatus.verdict == null)));
    }

    /** Whether each method that is left is small, and has a long search ahead. */
    synchronized boolean isLongHaul() {
        long room = millisLeft() / HAUL_MILLIS;
        List<MethodProgress> open = progressById.stream()
                .filter(methodProgress -> !methodProgress.isDone(budgetMillis))
                .limit(room + 1)
                .toList();
        return !open.isEmpty() && open.size() <= room && open.stream().allMatch(MethodProgress::isBrisk);
    }

    public synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    /** What one worker's JVM has been told so far. */
    static final class Briefing {
        final int worker;
        final long salt;
        final Set<Integer> known = new HashSet<>();
        int rejections;

        Briefing(int worker, int restarts) {
            this.worker = worker;
            this.salt = Chance.mix(worker * 1000L + restarts);
        }
    }

    /** Waits until there is work for a worker. Null when there will be none. */
    synchronized @Nullable Assignment next(Briefing briefing) throws InterruptedException {
        while (!isOver()) {
            MethodProgress best = null;
            double least = Double.MAX_VALUE;
            for (MethodProgress methodProgress : progressById) {
                // A method stays with the worker that has its corpus, unless it has waited long or nothing else is
                // left.
                double claim = methodProgress.isDone(budgetMillis)
                        ? Double.MAX_VALUE
                        : methodProgress.claim(blame.reached())
                                * (methodProgress.home < 0 || methodProgress.home == briefing.worker ? 1 : 3)
                                * (1 + 3 * methodProgress.workersOnIt);
                if (claim < least) {
                    best = methodProgress;
                    least = claim;
                }
            }
            if (best != null) {
                return assign(best, briefing);
            }
            wait(50);
        }
        return null;
    }

    private Assignment assign(MethodProgress methodProgress, Briefing briefing) {
        Target target = methodProgress.target;
        methodProgress.home = methodProgress.home < 0 ? briefing.worker : methodProgress.home;
        methodProgress.workersOnIt++;
        boolean reload = briefing.rejections < rejections / 2;
        briefing.rejections = rejections / 2;
        long millis = Math.min(
                millisLeft(), Math.max(SHORTEST_MILLIS, Math.min(LONGEST_MILLIS, methodProgress.spentMillis / 2)));
        boolean first = briefing.known.add(target.id());
        return new Assignment(
                target,
                first ? selection.constants(target) : List.of(),
                Chance.mix(seed) + briefing.salt + target.name().toString().hashCode(),
                millis,
                methodProgress.findings.isEmpty() ? SHRINK_MILLIS : SHRINK_MILLIS / 3,
                new HashSet<>(methodProgress.closed),
                reload,
                methodProgress.takeLeads(),
                first ? methodProgress.corpus() : List.of());
    }

    private MethodProgress methodProgress(Target target) {
        return Objects.requireNonNull(byId.get(target.id()));
    }

    /** Takes null if the worker died. */
    synchronized void finished(Target target, @Nullable AssignmentResult progress, long millis) {
        MethodProgress methodProgress = methodProgress(target);
        methodProgress.workersOnIt--;
        if (progress != null) {
            methodProgress.record(progress, millis);
            blame.record(progress);
        } else if (millisLeft() > 0) {
            methodProgress.died(millis);
        }
        notifyAll();
    }

    /** Whether a candidate is to be replayed: another worker may have found its like. */
    synchronized boolean admit(Target target, Candidate candidate) {
        MethodProgress methodProgress = methodProgress(target);
        boolean admitted = methodProgress.closed.add(candidate.cause());
        methodProgress.pending += admitted ? 1 : 0;
        return admitted;
    }

    /** Takes null if the candidate did not replay. Returns whether this is the method's first finding. */
    synchronized boolean replayed(Target target, Candidate candidate, @Nullable ReplayedExample example) {
        MethodProgress methodProgress = methodProgress(target);
        methodProgress.pending--;
        if (example != null) {
            methodProgress.confirmed(example, candidate);
        } else {
            methodProgress.rejected(candidate);
            rejections++;
        }
        notifyAll();
        return example != null && methodProgress.findings.size() == 1;
    }

    /**
     * A method to prove.
     *
     * @param millis the most that it may take
     * @param attemptsLeft with this one; each is longer than the one before
     */
    record Brief(Target target, long millis, int attemptsLeft, boolean demands) {}

    synchronized void expectProofs(boolean expected) {
        int attempts = expected ? progressById.size() > FEW ? 3 : 2 : 0;
        for (MethodProgress methodProgress : progressById) {
            String obstacle =
                    expected && !methodProgress.cached ? selection.obstacleToProof(methodProgress.target) : null;
            methodProgress.proofStatus.attemptsLeft = methodProgress.cached || obstacle != null ? 0 : attempts;
            if (obstacle != null) {
                methodProgress.proofStatus.verdict = new Open(obstacle, List.of());
            }
        }
    }

    /** Waits until a method is worth proving. Null when none will be. Proofs get at most half the budget, unless all else is done. */
    synchronized @Nullable Brief nextToProve() throws InterruptedException {
        while (!isOver()) {
            List<MethodProgress> ready = progressById.stream()
                    .filter(methodProgress -> methodProgress.awaitsProof()
                            && methodProgress.spentMillis > 0
                            && methodProgress.pending == 0)
                    .toList();
            boolean idle = ready.size()
                            == progressById.stream()
                                    .filter(methodProgress ->
                                            !methodProgress.isDone(budgetMillis) || methodProgress.awaitsProof())
                                    .count()
                    && ready.size() <= 2;
            long allowance = Math.min(millisLeft(), idle ? Long.MAX_VALUE : budgetMillis / 2 - provingMillis);
            MethodProgress best = ready.stream()
                    .min(Comparator.<MethodProgress>comparingInt(
                                    methodProgress -> -methodProgress.proofStatus.attemptsLeft)
                            .thenComparingInt(methodProgress -> methodProgress.target.distance()))
                    .orElse(null);
            if (best != null && allowance > SHORTEST_MILLIS) {
                int left = best.proofStatus.attemptsLeft;
                return new Brief(
                        best.target, allowance * 3 / 4 / (left == 1 ? ready.size() : 1), left, best.proofStatus.owed);
            }
            wait(50);
        }
        return null;
    }

    /** Has the next worker on a method try some arguments. */
    synchronized void follow(Target target, List<List<@Nullable Object>> leads) {
        methodProgress(target).proofStatus.leads.addAll(leads);
        notifyAll();
    }

    /** The changed blocks nearest to a method that no input has reached. */
    synchronized BitSet unreached(Target target) {
        BitSet unreached = (BitSet) methodProgress(target).nearBlocks.clone();
        unreached.andNot(blame.reached());
        return unreached;
    }

    synchronized void attempted(
            Target target,
            dev.gainsay.prove.internal.ProofResult verdict,
            boolean again,
            boolean demandMet,
            long millis) {
        ProofStatus proofStatus = methodProgress(target).proofStatus;
        proofStatus.verdict = verdict;
        proofStatus.attemptsLeft = again && proofStatus.obstacle() != null ? proofStatus.attemptsLeft - 1 : 0;
        proofStatus.owed &= !demandMet;
        provingMillis += millis;
        notifyAll();
    }

    /** Starts a method from an earlier run's memo. If that is settled, it gets no more work. */
    public synchronized void recall(Target target, MethodSummary memo) {
        MethodProgress methodProgress = methodProgress(target);
        methodProgress.stored = memo.tapes();
        methodProgress.inputs = memo.inputs();
        methodProgress.reached.or(memo.reached());
        blame.reached().or(memo.marks());
        if (memo.settled()) {
            methodProgress.cached = true;
            methodProgress.notes.addAll(memo.notes());
            methodProgress.proofStatus.verdict = memo.proof();
            methodProgress.proofStatus.owed = false;
        }
    }

    public synchronized MethodSummary memo(Target target) {
        MethodProgress methodProgress = methodProgress(target);
        String obstacle = methodProgress.proofStatus.obstacle();
        return new MethodSummary(
                methodProgress.inputs,
                methodProgress.reached,
                reached(),
                List.copyOf(methodProgress.notes),
                obstacle == null ? methodProgress.proofStatus.verdict : new Open(obstacle, List.of()),
                methodProgress.corpus(),
                methodProgress.isSettled() && !stopped);
    }

    /** The changes to static data that explain an example. No probe sees those being reached. */
    public synchronized BitSet blamedChanges() {
        BitSet blamed = new BitSet();
        for (MethodProgress methodProgress : progressById) {
            int nearest = methodProgress.target.nearest();
            if (nearest >= 0 && !methodProgress.findings.isEmpty() && methodProgress.nearBlocks.isEmpty()) {
                blamed.set(nearest);
            }
        }
        return blamed;
    }

    /** The changes that proved methods can reach. */
    public synchronized BitSet provedChanges() {
        BitSet proved = new BitSet();
        progressById.stream()
                .filter(methodProgress -> methodProgress.proofStatus.isProved())
                .forEach(methodProgress -> proved.or(methodProgress.target.changes()));
        progressById.stream()
                .filter(methodProgress -> !methodProgress.proofStatus.isProved())
                .forEach(methodProgress -> proved.andNot(methodProgress.target.changes()));
        return proved;
    }

    /** One line on how the search is going. */
    public synchronized String status() {
        long differing = progressById.stream()
                .filter(methodProgress -> !methodProgress.findings.isEmpty())
                .count();
        return String.format(
                Locale.ROOT,
                "%d of %d methods have findings, %d proved, %,d inputs",
                differing,
                progressById.size(),
                progressById.stream()
                        .filter(methodProgress -> methodProgress.proofStatus.isProved())
                        .count(),
                progressById.stream()
                        .mapToLong(methodProgress -> methodProgress.inputs)
                        .sum());
    }

    /** The marks that any input has passed. */
    public synchronized BitSet reached() {
        return (BitSet) blame.reached().clone();
    }

    public synchronized List<MethodResult> results() {
        return progressById.stream().map(this::result).toList();
    }

    private MethodResult result(MethodProgress methodProgress) {
        Target target = methodProgress.target;
        BitSet blocks = selection.marks().changedBlocks(target.changes());
        int changed = blocks.cardinality();
        blocks.and(methodProgress.reached);
        List<ReplayedExample> examples = methodProgress.bestFindings().stream()
                .map(finding -> finding.example().cause() != null
                        ? finding.example()
                        : finding.example()
                                .causedBy(blame.cause(finding.candidate().marks(), target)))
                .toList();
        List<String> notes = new ArrayList<>(methodProgress.notes);
        if (methodProgress.pending > 0) {
            notes.add("a difference was seen that there was no time to replay: give a larger --budget");
        }
        ProofStatus proofStatus = methodProgress.proofStatus;
        if (proofStatus.isProved() && !examples.isEmpty()) {
            notes.add("an example contradicts its proof, which is a fault in Gainsay that is worth reporting");
        }
        Verdict verdict = !examples.isEmpty()
                ? Verdict.DIFFERS
                : proofStatus.isProved() && methodProgress.pending == 0 && !methodProgress.doubted
                        ? Verdict.PROVED
                        : methodProgress.inputs > 0 ? Verdict.TESTED : Verdict.SKIPPED;
        String reason = verdict != Verdict.SKIPPED
                ? verdict == Verdict.TESTED ? proofStatus.obstacle() : null
                : proofStatus.isVacuous()
                        ? "no input meets its assumptions and is accepted: check the asserts that start with \"requires\""
                        : methodProgress.obstacle != null
                                ? methodProgress.obstacle
                                : stopped
                                        ? "the run was interrupted before its turn"
                                        : "the budget ran out before its turn: give a larger --budget, or name it with --only";
        return new MethodResult(
                target.name(),
                verdict,
                new Effort(methodProgress.inputs, changed, blocks.cardinality()),
                examples,
                reason,
                notes,
                target.signature(),
                false,
                verdict == Verdict.DIFFERS || (proofStatus.isProved() && verdict != Verdict.PROVED)
                        ? Proof.NONE
                        : proofStatus.proof());
    }
}
