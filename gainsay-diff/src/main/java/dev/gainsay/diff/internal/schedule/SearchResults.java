package dev.gainsay.diff.internal.schedule;

import dev.gainsay.diff.internal.result.Effort;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.select.ChangeMarks.Mark;
import dev.gainsay.diff.internal.select.SearchGoals;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;

/** What the methods' progress amounts to so far. It is read under the lock of the {@link WorkQueue} that keeps it. */
final class SearchResults {
    private final SearchGoals goals;
    private final List<MethodProgress> methods;
    private final ChangeRanking ranking;

    SearchResults(SearchGoals goals, List<MethodProgress> methods, ChangeRanking ranking) {
        this.goals = goals;
        this.methods = methods;
        this.ranking = ranking;
    }

    ChangeEvidence evidence(BitSet passed) {
        ChangeEvidence evidence = new ChangeEvidence(new BitSet(), passed, new BitSet(), new BitSet(), new HashSet<>());
        BitSet unproved = new BitSet();
        BitSet blamed = new BitSet();
        for (MethodProgress method : methods) {
            Target target = method.target;
            boolean proved = method.verdict() == Verdict.PROVED;
            evidence.compared().or(method.reached);
            (proved ? evidence.excused() : unproved).or(target.changes());
            if (proved && target.distance() == 0 && target.nearest() >= 0) {
                evidence.provedItself().set(target.nearest());
            }
            // No probe sees static data being reached, so an example is the sign that it was.
            if (target.nearest() >= 0 && !method.findings.isEmpty() && method.nearBlocks.isEmpty()) {
                blamed.set(target.nearest());
            }
            if (method.pending > 0 && method.findings.isEmpty()) {
                evidence.suspected().add(target.name());
            }
        }
        evidence.excused().andNot(unproved);
        evidence.excused().or(blamed);
        return evidence;
    }

    String status() {
        long differing =
                methods.stream().filter(method -> !method.findings.isEmpty()).count();
        return String.format(
                Locale.ROOT,
                "%d of %d methods have findings, %d proved, %,d inputs",
                differing,
                methods.size(),
                methods.stream().filter(method -> method.proofStatus.isProved()).count(),
                methods.stream().mapToLong(method -> method.inputs).sum());
    }

    List<MethodResult> ofMethods(boolean stopped) {
        BitSet metByEntryPoints = new BitSet();
        methods.stream()
                .filter(method -> !goals.isInternal(method.target))
                .flatMapToInt(method -> method.reached.stream())
                .mapToObj(goals.marks().all()::get)
                .filter(Mark::changed)
                .forEach(mark -> metByEntryPoints.set(mark.change()));
        return methods.stream()
                .map(method -> goals.isInternal(method.target)
                        ? asNote(result(method, stopped), metByEntryPoints)
                        : result(method, stopped))
                .toList();
    }

    /** What entry points have run, they answer for: an internal method's difference there is only a note. */
    private static MethodResult asNote(MethodResult result, BitSet metByEntryPoints) {
        List<ReplayedExample> examples = result.examples();
        boolean met = examples.stream()
                .map(ReplayedExample::cause)
                .allMatch(cause -> cause != null && cause.change() >= 0 && metByEntryPoints.get(cause.change()));
        if (examples.isEmpty() || !met) {
            return result;
        }
        ReplayedExample first = examples.get(0);
        List<String> notes = new ArrayList<>(result.notes());
        notes.add("it differs, but is internal: " + first.brief().replaceAll("\\s*\n\\s*", " ") + " " + first.old()
                + ", and now " + first.next());
        return new MethodResult(
                result.method(), Verdict.TESTED, result.effort(), List.of(), null, notes, result.signature(), false);
    }

    private MethodResult result(MethodProgress method, boolean stopped) {
        Target target = method.target;
        BitSet blocks = goals.marks().changedBlocks(target.changes());
        int changed = blocks.cardinality();
        blocks.and(method.reached);
        List<ReplayedExample> examples = method.bestFindings().stream()
                .map(finding -> finding.example().cause() != null
                        ? finding.example()
                        : finding.example()
                                .causedBy(ranking.cause(finding.candidate().marks(), target)))
                .toList();
        return method.result(new Effort(method.inputs, changed, blocks.cardinality()), examples, stopped);
    }
}
