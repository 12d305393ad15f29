package dev.gainsay.diff.internal;

import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.Completeness.Gap;
import dev.gainsay.diff.internal.result.MethodResult;
import dev.gainsay.diff.internal.result.Verdict;
import dev.gainsay.diff.internal.schedule.ChangeEvidence;
import dev.gainsay.diff.internal.select.Obligation;
import dev.gainsay.worker.internal.protocol.AssignmentResult;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The one gate to a green exit: every change is proved, accepted, or has run and been compared. */
final class CompletenessGate {
    static final String UNCALLED = "no method that can be called reaches it: review it by hand";
    static final String UNREAD = "no code is seen to read it: review it by hand";
    static final String UNRUN = "no input ran it: give a larger --budget, or factories with --fixtures";
    static final String UNREPLAYED = "a difference was seen that there was no time to replay: give a larger --budget";

    static final String UNPAIRED =
            "a difference from what replaced it was seen, and did not replay: compare them by hand";

    private final List<Target> targets;
    private final Map<MethodName, MethodResult> results = new HashMap<>();
    private final List<MethodResult> methods;
    private final ChangeEvidence evidence;
    private final Set<String> accepted;

    /**
     * The gate of one run.
     *
     * @param targets those that this run searched
     * @param accepted the lines that the user has accepted
     */
    CompletenessGate(List<Target> targets, List<MethodResult> methods, ChangeEvidence evidence, Set<String> accepted) {
        this.targets = targets.stream()
                .sorted(Comparator.comparingInt(Target::distance))
                .toList();
        this.methods = methods;
        this.evidence = evidence;
        this.accepted = accepted;
        methods.forEach(method -> results.put(method.method(), method));
    }

    Completeness judge(List<Obligation> obligations) {
        List<Gap> gaps = new ArrayList<>();
        BitSet answeredFor = new BitSet();
        for (Obligation obligation : obligations) {
            answeredFor.or(obligation.changes());
            if (!isExamined(obligation)) {
                gaps.add(new Gap(obligation.place(), reason(obligation), obligation.signature(), true));
            }
        }
        // A skipped caller is no gap of its own: what it would have run is, unless another caller ran that.
        Set<MethodName> callers = targets.stream()
                .filter(target -> target.changes().intersects(answeredFor))
                .map(Target::name)
                .collect(Collectors.toSet());
        for (MethodResult method :
                methods.stream().filter(each -> !each.accepted()).toList()) {
            boolean skipped = method.verdict() == Verdict.SKIPPED && !callers.contains(method.method());
            if (evidence.suspected().contains(method.method())) {
                gaps.add(Gap.of(method, UNREPLAYED));
            } else if (method.examples().isEmpty() && method.notes().contains(MethodResult.UNRUNNABLE)) {
                gaps.add(Gap.of(method, MethodResult.UNRUNNABLE + ": review it by hand"));
            } else if (method.now() != null
                    && method.verdict() == Verdict.TESTED
                    && method.notes().contains(MethodResult.NOT_REPLAYED)) {
                gaps.add(Gap.of(method, UNPAIRED));
            } else if (skipped || method.verdict() == Verdict.DECLARED) {
                gaps.add(Gap.of(method, String.valueOf(method.reason())));
            }
        }
        return new Completeness(obligations.size(), gaps);
    }

    private static Optional<String> unanswered(MethodResult method) {
        return method.notes().stream()
                .filter(note -> note.startsWith(AssignmentResult.UNRELATED_ANSWERS))
                .findFirst();
    }

    private boolean isExamined(Obligation obligation) {
        return accepted.contains(obligation.signature())
                || obligation.changes().intersects(evidence.excused())
                || obligation.changes().intersects(evidence.provedItself())
                || (obligation.hasRun(evidence.compared(), evidence.passed()) && !needsRealCollaborator(obligation));
    }

    /** The inputs that counted may then be just those that took the old path. */
    private boolean needsRealCollaborator(Obligation obligation) {
        return nearest(obligation)
                .filter(method -> method.verdict() == Verdict.TESTED)
                .flatMap(CompletenessGate::unanswered)
                .isPresent();
    }

    /** What kept the nearest method from running it says most. */
    private String reason(Obligation obligation) {
        if (obligation.changes().isEmpty()) {
            return UNREAD;
        }
        return nearest(obligation).map(method -> reason(obligation, method)).orElse(UNCALLED);
    }

    private Optional<MethodResult> nearest(Obligation obligation) {
        return targets.stream()
                .filter(target -> target.changes().intersects(obligation.changes()))
                .flatMap(target -> Stream.ofNullable(results.get(target.name())))
                .filter(method -> method.verdict() != Verdict.PROVED)
                .findFirst();
    }

    /** A change to a file or a declaration has no code of its own, so the reason says whose run was wanted. */
    private static String reason(Obligation obligation, MethodResult nearest) {
        String reason = nearest.verdict() == Verdict.SKIPPED
                ? String.valueOf(nearest.reason())
                : unanswered(nearest).orElse(UNRUN);
        return obligation.place().member().isEmpty()
                ? nearest.method().brief() + " may depend on what it declares or holds, but " + reason
                : reason;
    }
}
