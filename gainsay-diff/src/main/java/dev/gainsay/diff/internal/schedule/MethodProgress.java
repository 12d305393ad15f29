package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.result.Effort;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Proof;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.Candidate;
import dev.gainsay.worker.internal.protocol.MismatchGroup;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that has been learnt of one method so far, and how much more time it deserves. The work queue's lock guards it. */
final class MethodProgress {
    private static final int MAX_EXAMPLES = 4;
    private static final int REJECTIONS_PER_SPOT = 2;
    private static final int REJECTIONS_PER_CAUSE = 5;
    private static final int MAX_DEATHS = 4;
    private static final long STALE_INPUTS = 3_000_000;
    /** So many inputs with no news end a search that could not make one call, or already has a good if indirect example. */
    private static final long FUTILE_INPUTS = 200_000;

    /** With an example in hand, the search for others goes on for so long after the last news. */
    private static final long LOOK_ON_MILLIS = 500;

    private static final long LOOK_ON_INPUTS = 50_000;

    private static final long SETTLING_MILLIS = 1500;
    private static final long FAST_INPUTS_A_MILLI = 30;

    /** A replayed example, with what its worker knew of it. */
    record Finding(ReplayedExample example, Candidate candidate) {}

    final Target target;
    /** The changed blocks of the nearest change. */
    final BitSet nearBlocks;

    final ProofStatus proofStatus = new ProofStatus();
    final SeedProgress seeded = new SeedProgress();
    final BitSet reached = new BitSet();
    final List<Finding> findings = new ArrayList<>();
    final Set<String> notes = new TreeSet<>();
    /** The causes and spots that are confirmed, waiting to be, or given up. */
    final Set<MismatchGroup> closed = new HashSet<>();

    private final Map<MismatchGroup, Integer> rejections = new HashMap<>();
    private final double interest;

    /** Inputs from earlier runs, and those that did something new in this one. */
    List<String> stored = List.of();

    private final Set<String> tapes = new LinkedHashSet<>();

    /** Whether all the changes that it can reach are in dependencies. */
    boolean ofDependency;

    /** Whether an earlier run's verdict stands. */
    boolean cached;

    /** Whether the search saw it end differently, which no proof may then overrule. */
    boolean doubted;

    long inputs;
    long spentMillis;
    int pending;
    int workersOnIt;
    /** The worker that holds its corpus, or -1. */
    int home = -1;

    @Nullable
    String obstacle;

    private long staleMillis;
    private long staleInputs;
    private int deaths;
    private boolean hopeless;

    MethodProgress(Target target, BitSet nearBlocks, double interest) {
        this.target = target;
        this.nearBlocks = nearBlocks;
        this.interest = interest;
    }

    void record(AssignmentResult progress, long millis, boolean fromSeeds) {
        spentMillis += Math.max(1, millis);
        inputs += progress.inputs();
        staleMillis = progress.news() ? 0 : staleMillis + millis;

        progress.agreeing().keySet().forEach(reached::set);
        progress.differing().keySet().forEach(reached::set);
        notes.addAll(progress.notes());
        if (fromSeeds) {
            seeded.record(progress, millis);
            return;
        }
        staleInputs = progress.staleness();
        tapes.addAll(progress.tapes());
        obstacle = progress.obstacle() == null ? obstacle : progress.obstacle();
        if (progress.hopeless() && inputs > 0 && !seeded.isAlive()) {
            notes.add("its search ended early: " + obstacle);
        }
        hopeless |= progress.hopeless();
    }

    void died(long millis) {
        spentMillis += millis;
        obstacle = "it stalls or ends the JVM that runs it";
        notes.add("on some inputs " + obstacle);
        if (++deaths >= MAX_DEATHS) {
            hopeless = true;
            seeded.giveUp();
        }
    }

    void confirmed(ReplayedExample example, Candidate candidate) {
        findings.add(new Finding(example, candidate));
        if (findings.stream()
                        .filter(finding -> finding.candidate().symptom().equals(candidate.symptom()))
                        .count()
                >= MAX_EXAMPLES) {
            closed.add(candidate.symptom());
        }
        staleMillis = 0;
    }

    /** Waiting for a hang takes seconds, so one that was none is not tried again. */
    void rejected(Candidate candidate) {
        doubted |= !candidate.slow() && candidate.direct();
        if (rejections.merge(candidate.spot(), 1, Integer::sum) >= REJECTIONS_PER_SPOT) {
            closed.add(candidate.spot());
        }
        if (rejections.merge(candidate.cause(), 1, Integer::sum) < REJECTIONS_PER_CAUSE && !candidate.slow()) {
            closed.remove(candidate.cause());
        }
        notes.add(candidate.slow() ? "one side takes far longer on some inputs" : MethodResult.NOT_REPLAYED);
    }

    /** Whether it has an example that a reviewer will care about. */
    boolean isExplained() {
        return ordinaryFindings() > 0;
    }

    private long ordinaryFindings() {
        return findings.stream()
                .filter(finding ->
                        finding.candidate().direct() && finding.example().isOrdinary())
                .count();
    }

    /** Whether it has its examples, and more are unlikely. Slow code is given up on by time, and fast code by inputs. */
    private boolean hasLookedOn(WorkQueue.Limits limits) {
        if (ordinaryFindings() >= MAX_EXAMPLES) {
            return true;
        } else if (staleMillis <= LOOK_ON_MILLIS
                || findings.stream()
                        .noneMatch(finding -> finding.candidate().direct()
                                && !finding.example().usesNull())) {
            return false;
        }
        int parts = nearBlocks.stream().allMatch(reached::get) ? 10 : 5;
        return staleInputs > LOOK_ON_INPUTS || (isExplained() && isStaleFor(limits, parts));
    }

    /** Whether there has been no news for one of so many {@code parts} of the time, or of the inputs, that it may have. */
    private boolean isStaleFor(WorkQueue.Limits limits, int parts) {
        return staleMillis > limits.budget().toMillis() / parts || staleInputs > limits.inputsPerMethod() / parts;
    }

    /** Whether a seed could still change its verdict, or give a better example. */
    boolean wantsSeeds() {
        return !cached && !proofStatus.isProved() && !isExplained() && deaths < MAX_DEATHS;
    }

    /** Whether its next turn is for the search that starts from seeds. */
    boolean favoursSeeds() {
        return hopeless ? seeded.isAlive() : proofStatus.leads.isEmpty() && seeded.isDue(spentMillis);
    }

    boolean isSettled() {
        return closed.isEmpty()
                && rejections.isEmpty()
                && deaths == 0
                && !hopeless
                && !proofStatus.owed
                && proofStatus.leads.isEmpty()
                && (inputs > 0 || verdict() == Verdict.PROVED);
    }

    List<String> corpus() {
        return Stream.concat(tapes.stream(), stored.stream()).distinct().toList();
    }

    /** Whether the quick findings and proofs have had their turn, and its inputs are so fast that they run little code. */
    boolean runsFast() {
        return pending == 0 && spentMillis > SETTLING_MILLIS && inputs > FAST_INPUTS_A_MILLI * spentMillis;
    }

    boolean awaitsFirstTurn() {
        return spentMillis == 0 && target.distance() == 0 && !cached;
    }

    boolean awaitsProof() {
        return proofStatus.attemptsLeft > 0 && findings.isEmpty();
    }

    List<List<@Nullable Object>> takeLeads() {
        List<List<@Nullable Object>> leads = List.copyOf(proofStatus.leads);
        proofStatus.leads.clear();
        return leads;
    }

    boolean isDone(WorkQueue.Limits limits) {
        if ((!proofStatus.leads.isEmpty() && !hopeless && findings.isEmpty())
                || (seeded.hasUntried() && wantsSeeds())) {
            return false;
        }
        return (hopeless && !seeded.isAlive())
                || cached
                || Math.max(inputs, staleInputs) >= limits.inputsPerMethod()
                || proofStatus.isProved()
                || (proofStatus.isVacuous() && inputs == 0)
                || hasLookedOn(limits)
                || (staleInputs > FUTILE_INPUTS
                        && (inputs == 0
                                || findings.stream()
                                        .anyMatch(finding -> !finding.example().usesNull())))
                || (!findings.isEmpty() && isStaleFor(limits, 3))
                || (staleInputs > STALE_INPUTS && isStaleFor(limits, 3));
    }

    /** The method for which this is least goes next. */
    double claim(BitSet reachedByAny) {
        // Every changed method gets a short turn before any method gets a second, the weightiest first.
        if (awaitsFirstTurn()) {
            return Double.MIN_NORMAL / interest;
        }
        BitSet unreached = (BitSet) nearBlocks.clone();
        unreached.andNot(reachedByAny);
        double weight = interest / (1 + TimeShares.PER_DEATH * deaths) / (1 + staleMillis / TimeShares.STALE_MILLIS);
        if (!unreached.isEmpty()) {
            weight *= TimeShares.UNREACHED;
        }
        if (isExplained()) {
            // An example of one branch says nothing of those that are unreached.
            weight *= unreached.isEmpty() ? TimeShares.EXPLAINED : TimeShares.EXPLAINED / TimeShares.SUSPECTED;
        } else if (!findings.isEmpty() || pending > 0) {
            weight *= TimeShares.SUSPECTED;
        }
        if (inputs == 0 && spentMillis > TimeShares.FAIR_TRY_MILLIS) {
            weight *= TimeShares.UNCALLED;
        }
        if (!proofStatus.leads.isEmpty() && !hopeless) {
            return 0;
        }
        return (spentMillis + 10) / weight;
    }

    Verdict verdict() {
        if (!findings.isEmpty()) {
            return Verdict.DIFFERS;
        } else if (proofStatus.isProved() && pending == 0 && !doubted && !failsToInitialise()) {
            return Verdict.PROVED;
        }
        return inputs > 0 ? Verdict.TESTED : Verdict.SKIPPED;
    }

    /** A proof takes for granted that what it cannot follow of an initialiser ends normally. */
    private boolean failsToInitialise() {
        return inputs == 0 && obstacle != null && obstacle.contains(ExceptionInInitializerError.class.getName());
    }

    MethodResult result(Effort effort, List<ReplayedExample> examples, boolean interrupted) {
        Verdict verdict = verdict();
        List<String> allNotes = new ArrayList<>(notes);
        if (pending > 0) {
            allNotes.add("a difference was seen that there was no time to replay: give a larger --budget");
        }
        if (proofStatus.isProved() && verdict == Verdict.DIFFERS) {
            allNotes.add("an example contradicts its proof, which is a fault in Gainsay that is worth reporting");
        }
        String reason = switch (verdict) {
            case TESTED -> proofStatus.obstacle();
            case SKIPPED -> whySkipped(interrupted);
            default -> null;
        };
        boolean overruled = verdict == Verdict.DIFFERS || (proofStatus.isProved() && verdict != Verdict.PROVED);
        return new MethodResult(
                target.name(),
                verdict,
                effort,
                examples,
                reason,
                allNotes,
                target.signature(),
                false,
                overruled ? Proof.NONE : proofStatus.proof());
    }

    private String whySkipped(boolean interrupted) {
        if (proofStatus.isVacuous()) {
            return "no input meets its assumptions and is accepted: check the asserts that start with \"requires\"";
        } else if (obstacle != null) {
            return obstacle;
        }
        return interrupted
                ? "the run was interrupted before its turn"
                : "the budget ran out before its turn: give a larger --budget, or name it with --only";
    }

    /** Those that are the call's own doing if there are any, the most interesting first: one for each symptom and changed branch. */
    List<Finding> bestFindings() {
        boolean direct =
                findings.stream().anyMatch(finding -> finding.candidate().direct());
        Map<Object, Set<Integer>> shown = new HashMap<>();
        return findings.stream()
                .filter(finding -> finding.candidate().direct() == direct)
                .sorted(Comparator.comparing(Finding::example, ReplayedExample.BY_INTEREST))
                .filter(finding ->
                        showsMore(finding.candidate(), finding.candidate().symptom(), shown))
                .filter(finding -> showsMore(
                        finding.candidate(),
                        List.of(finding.example().old(), finding.example().next()),
                        shown))
                .limit(MAX_EXAMPLES)
                .toList();
    }

    /** {@code shown} holds the marks that the examples so far passed, by symptom and by outcomes, and gets this one's. */
    private static boolean showsMore(Candidate candidate, Object kind, Map<Object, Set<Integer>> shown) {
        boolean first = !shown.containsKey(kind);
        return shown.computeIfAbsent(kind, any -> new HashSet<>()).addAll(candidate.marks()) || first;
    }
}
