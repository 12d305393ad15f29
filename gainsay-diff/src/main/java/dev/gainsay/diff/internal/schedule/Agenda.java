package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.result.Effort;
import dev.gainsay.diff.internal.result.Example;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Proof;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.Survey;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.diff.internal.work.Assignment;
import dev.gainsay.diff.internal.work.Candidate;
import dev.gainsay.diff.internal.work.Progress;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.prove.internal.Verdict.Open;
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

/** Decides which method a worker searches next, and keeps each method's dossier. Any thread may call it. */
public final class Agenda {
    private static final long SHORTEST_MILLIS = 25;
    private static final long LONGEST_MILLIS = 300;
    private static final long SHRINK_MILLIS = 1000;
    private static final int FEW = 16;

    private static final long HAUL_MILLIS = 12_000;

    private final Survey selection;
    private final List<Dossier> dossiers = new ArrayList<>();
    private final Map<Integer, Dossier> byId = new HashMap<>();
    private final Blame blame;
    private final long seed;
    private final long budgetMillis;
    private final long deadline;
    private long provingMillis;
    private int rejections;
    private boolean stopped;

    /** The deadline is in {@link System#nanoTime}. */
    public Agenda(Survey selection, List<Target> targets, long seed, Duration budget, long deadline) {
        this.selection = selection;
        this.blame = new Blame(selection);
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
            Dossier dossier = new Dossier(
                    target, selection.marks().changedBlocks(nearest), interests.getOrDefault(target.id(), 1.0));
            dossier.standing.owed = selection.demandsProof(target);
            dossiers.add(dossier);
            byId.put(target.id(), dossier);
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
                || dossiers.stream()
                        .allMatch(dossier -> dossier.isDone(budgetMillis)
                                && dossier.pending == 0
                                && dossier.workersOnIt == 0
                                && !dossier.awaitsProof());
    }

    /** Whether another worker would pay for its start: there are many methods, or a first search and proof settled nothing. */
    public synchronized boolean needsHands() {
        return dossiers.size() > FEW
                || (dossiers.stream().mapToLong(dossier -> dossier.spentMillis).sum() > LONGEST_MILLIS
                        && dossiers.stream()
                                .allMatch(dossier -> dossier.pending == 0
                                        && !(dossier.awaitsProof() && dossier.standing.verdict == null)));
    }

    /** Whether each method that is left is small, and has a long search ahead. */
    synchronized boolean isLongHaul() {
        long room = millisLeft() / HAUL_MILLIS;
        List<Dossier> open = dossiers.stream()
                .filter(dossier -> !dossier.isDone(budgetMillis))
                .limit(room + 1)
                .toList();
        return !open.isEmpty() && open.size() <= room && open.stream().allMatch(Dossier::isBrisk);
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
            Dossier best = null;
            double least = Double.MAX_VALUE;
            for (Dossier dossier : dossiers) {
                // A method stays with the worker that has its corpus, unless it has waited long or nothing else is
                // left.
                double claim = dossier.isDone(budgetMillis)
                        ? Double.MAX_VALUE
                        : dossier.claim(blame.reached())
                                * (dossier.home < 0 || dossier.home == briefing.worker ? 1 : 3)
                                * (1 + 3 * dossier.workersOnIt);
                if (claim < least) {
                    best = dossier;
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

    private Assignment assign(Dossier dossier, Briefing briefing) {
        Target target = dossier.target;
        dossier.home = dossier.home < 0 ? briefing.worker : dossier.home;
        dossier.workersOnIt++;
        boolean reload = briefing.rejections < rejections / 2;
        briefing.rejections = rejections / 2;
        long millis =
                Math.min(millisLeft(), Math.max(SHORTEST_MILLIS, Math.min(LONGEST_MILLIS, dossier.spentMillis / 2)));
        boolean first = briefing.known.add(target.id());
        return new Assignment(
                target,
                first ? selection.constants(target) : List.of(),
                Chance.mix(seed) + briefing.salt + target.name().toString().hashCode(),
                millis,
                dossier.findings.isEmpty() ? SHRINK_MILLIS : SHRINK_MILLIS / 3,
                new HashSet<>(dossier.closed),
                reload,
                dossier.takeLeads(),
                first ? dossier.corpus() : List.of());
    }

    private Dossier dossier(Target target) {
        return Objects.requireNonNull(byId.get(target.id()));
    }

    /** Takes null if the worker died. */
    synchronized void finished(Target target, @Nullable Progress progress, long millis) {
        Dossier dossier = dossier(target);
        dossier.workersOnIt--;
        if (progress != null) {
            dossier.record(progress, millis);
            blame.record(progress);
        } else if (millisLeft() > 0) {
            dossier.died(millis);
        }
        notifyAll();
    }

    /** Whether a candidate is to be replayed: another worker may have found its like. */
    synchronized boolean admit(Target target, Candidate candidate) {
        Dossier dossier = dossier(target);
        boolean admitted = dossier.closed.add(candidate.cause());
        dossier.pending += admitted ? 1 : 0;
        return admitted;
    }

    /** Takes null if the candidate did not replay. Returns whether this is the method's first finding. */
    synchronized boolean replayed(Target target, Candidate candidate, @Nullable Example example) {
        Dossier dossier = dossier(target);
        dossier.pending--;
        if (example != null) {
            dossier.confirmed(example, candidate);
        } else {
            dossier.rejected(candidate);
            rejections++;
        }
        notifyAll();
        return example != null && dossier.findings.size() == 1;
    }

    /**
     * A method to prove.
     *
     * @param millis the most that it may take
     * @param attemptsLeft with this one; each is longer than the one before
     */
    record Brief(Target target, long millis, int attemptsLeft, boolean demands) {}

    synchronized void expectProofs(boolean expected) {
        int attempts = expected ? dossiers.size() > FEW ? 3 : 2 : 0;
        for (Dossier dossier : dossiers) {
            String obstacle = expected && !dossier.cached ? selection.obstacleToProof(dossier.target) : null;
            dossier.standing.attemptsLeft = dossier.cached || obstacle != null ? 0 : attempts;
            if (obstacle != null) {
                dossier.standing.verdict = new Open(obstacle, List.of());
            }
        }
    }

    /** Waits until a method is worth proving. Null when none will be. Proofs get at most half the budget, unless all else is done. */
    synchronized @Nullable Brief nextToProve() throws InterruptedException {
        while (!isOver()) {
            List<Dossier> ready = dossiers.stream()
                    .filter(dossier -> dossier.awaitsProof() && dossier.spentMillis > 0 && dossier.pending == 0)
                    .toList();
            boolean idle = ready.size()
                            == dossiers.stream()
                                    .filter(dossier -> !dossier.isDone(budgetMillis) || dossier.awaitsProof())
                                    .count()
                    && ready.size() <= 2;
            long allowance = Math.min(millisLeft(), idle ? Long.MAX_VALUE : budgetMillis / 2 - provingMillis);
            Dossier best = ready.stream()
                    .min(Comparator.<Dossier>comparingInt(dossier -> -dossier.standing.attemptsLeft)
                            .thenComparingInt(dossier -> dossier.target.distance()))
                    .orElse(null);
            if (best != null && allowance > SHORTEST_MILLIS) {
                int left = best.standing.attemptsLeft;
                return new Brief(
                        best.target, allowance * 3 / 4 / (left == 1 ? ready.size() : 1), left, best.standing.owed);
            }
            wait(50);
        }
        return null;
    }

    /** Has the next worker on a method try some arguments. */
    synchronized void follow(Target target, List<List<@Nullable Object>> leads) {
        dossier(target).standing.leads.addAll(leads);
        notifyAll();
    }

    /** The changed blocks nearest to a method that no input has reached. */
    synchronized BitSet unreached(Target target) {
        BitSet unreached = (BitSet) dossier(target).nearBlocks.clone();
        unreached.andNot(blame.reached());
        return unreached;
    }

    synchronized void attempted(
            Target target, dev.gainsay.prove.internal.Verdict verdict, boolean again, boolean demandMet, long millis) {
        Standing standing = dossier(target).standing;
        standing.verdict = verdict;
        standing.attemptsLeft = again && standing.obstacle() != null ? standing.attemptsLeft - 1 : 0;
        standing.owed &= !demandMet;
        provingMillis += millis;
        notifyAll();
    }

    /** Starts a method from an earlier run's memo. If that is settled, it gets no more work. */
    public synchronized void recall(Target target, Memo memo) {
        Dossier dossier = dossier(target);
        dossier.stored = memo.tapes();
        dossier.inputs = memo.inputs();
        dossier.reached.or(memo.reached());
        blame.reached().or(memo.marks());
        if (memo.settled()) {
            dossier.cached = true;
            dossier.notes.addAll(memo.notes());
            dossier.standing.verdict = memo.proof();
            dossier.standing.owed = false;
        }
    }

    public synchronized Memo memo(Target target) {
        Dossier dossier = dossier(target);
        String obstacle = dossier.standing.obstacle();
        return new Memo(
                dossier.inputs,
                dossier.reached,
                reached(),
                List.copyOf(dossier.notes),
                obstacle == null ? dossier.standing.verdict : new Open(obstacle, List.of()),
                dossier.corpus(),
                dossier.isSettled() && !stopped);
    }

    /** The changes to static data that explain an example. No probe sees those being reached. */
    public synchronized BitSet blamedChanges() {
        BitSet blamed = new BitSet();
        for (Dossier dossier : dossiers) {
            int nearest = dossier.target.nearest();
            if (nearest >= 0 && !dossier.findings.isEmpty() && dossier.nearBlocks.isEmpty()) {
                blamed.set(nearest);
            }
        }
        return blamed;
    }

    /** The changes that proved methods can reach. */
    public synchronized BitSet provedChanges() {
        BitSet proved = new BitSet();
        dossiers.stream()
                .filter(dossier -> dossier.standing.isProved())
                .forEach(dossier -> proved.or(dossier.target.changes()));
        dossiers.stream()
                .filter(dossier -> !dossier.standing.isProved())
                .forEach(dossier -> proved.andNot(dossier.target.changes()));
        return proved;
    }

    /** One line on how the search is going. */
    public synchronized String status() {
        long differing =
                dossiers.stream().filter(dossier -> !dossier.findings.isEmpty()).count();
        return String.format(
                Locale.ROOT,
                "%d of %d methods have findings, %d proved, %,d inputs",
                differing,
                dossiers.size(),
                dossiers.stream().filter(dossier -> dossier.standing.isProved()).count(),
                dossiers.stream().mapToLong(dossier -> dossier.inputs).sum());
    }

    /** The marks that any input has passed. */
    public synchronized BitSet reached() {
        return (BitSet) blame.reached().clone();
    }

    public synchronized List<MethodResult> results() {
        return dossiers.stream().map(this::result).toList();
    }

    private MethodResult result(Dossier dossier) {
        Target target = dossier.target;
        BitSet blocks = selection.marks().changedBlocks(target.changes());
        int changed = blocks.cardinality();
        blocks.and(dossier.reached);
        List<Example> examples = dossier.bestFindings().stream()
                .map(finding -> finding.example().cause() != null
                        ? finding.example()
                        : finding.example()
                                .causedBy(blame.cause(finding.candidate().marks(), target)))
                .toList();
        List<String> notes = new ArrayList<>(dossier.notes);
        if (dossier.pending > 0) {
            notes.add("a difference was seen that there was no time to replay: give a larger --budget");
        }
        Standing standing = dossier.standing;
        if (standing.isProved() && !examples.isEmpty()) {
            notes.add("an example contradicts its proof, which is a fault in Gainsay that is worth reporting");
        }
        Verdict verdict = !examples.isEmpty()
                ? Verdict.DIFFERS
                : standing.isProved() && dossier.pending == 0 && !dossier.doubted
                        ? Verdict.PROVED
                        : dossier.inputs > 0 ? Verdict.TESTED : Verdict.SKIPPED;
        String reason = verdict != Verdict.SKIPPED
                ? verdict == Verdict.TESTED ? standing.obstacle() : null
                : standing.isVacuous()
                        ? "no input meets its assumptions and is accepted: check the asserts that start with \"requires\""
                        : dossier.obstacle != null
                                ? dossier.obstacle
                                : stopped
                                        ? "the run was interrupted before its turn"
                                        : "the budget ran out before its turn: give a larger --budget, or name it with --only";
        return new MethodResult(
                target.name(),
                verdict,
                new Effort(dossier.inputs, changed, blocks.cardinality()),
                examples,
                reason,
                notes,
                target.signature(),
                false,
                verdict == Verdict.DIFFERS || (standing.isProved() && verdict != Verdict.PROVED)
                        ? Proof.NONE
                        : standing.proof());
    }
}
