package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.diff.internal.schedule.ProofGoal;
import dev.gainsay.diff.internal.select.AssertFinder;
import dev.gainsay.prove.internal.MethodReference;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.ProofResult.Open;
import dev.gainsay.prove.internal.ProofResult.Proved;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.worker.internal.protocol.Target;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** That a method breaks no assert, and agrees with the method that its {@code @SameAs} names. */
record AssertGoal(ClassPath code, AssertFinder claims, boolean exceptions, boolean strict) implements ProofGoal {
    @Override
    public ProofResult prove(Prover prover, Target target, Duration budget) {
        ProofResult verdict = attempt(prover, target, budget);
        return verdict instanceof Proved proved
                        && proved.assumptions().contains(Assumption.INITIALISERS)
                        && claims.initialisesOthersWithAsserts(target)
                ? new Open("it uses a class whose initialiser has an assert, and is not modelled", List.of())
                : verdict;
    }

    private ProofResult attempt(Prover prover, Target target, Duration budget) {
        MethodReference subject = ProofGoal.subject(code, target);
        String reference = claims.references().get(target.id());
        Goal goal = exceptions ? Goal.EXCEPTIONS : Goal.ASSERTS;
        if (reference == null) {
            return prover.holds(subject, goal, Map.of(), budget);
        }
        Duration share = exceptions ? budget.dividedBy(2) : budget;
        ProofResult agreement = prover.agree(
                subject, new MethodReference(code, subject.owner(), reference, subject.descriptor()), share);
        agreement = strict ? EquivalenceGoal.strictly(agreement) : agreement;
        if (!exceptions || !(agreement instanceof Proved first)) {
            return agreement;
        }
        ProofResult safety = prover.holds(subject, goal, Map.of(), share);
        return safety instanceof Proved second
                ? new Proved(
                        Stream.of(first, second)
                                .flatMap(each -> each.assumptions().stream())
                                .collect(Collectors.toCollection(TreeSet::new)),
                        second.ends())
                : safety;
    }

    @Override
    public boolean provesDemanded(Prover prover, Target target, Duration budget) {
        return prover.holds(ProofGoal.subject(code, target), Goal.DEMANDED, Map.of(), budget) instanceof Proved;
    }
}
