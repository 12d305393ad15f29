package dev.gainsay.diff.internal;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.diff.internal.schedule.Thesis;
import dev.gainsay.diff.internal.select.Claims;
import dev.gainsay.diff.internal.select.Target;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.prove.internal.Subject;
import dev.gainsay.prove.internal.Verdict;
import dev.gainsay.prove.internal.Verdict.Proved;
import dev.gainsay.prove.internal.run.Goal;
import java.time.Duration;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** That a method breaks no assert, and agrees with the method that its {@code @SameAs} names. */
record Safety(ClassPath code, Claims claims, boolean exceptions, boolean strict) implements Thesis {
    @Override
    public Verdict prove(Prover prover, Target target, Duration budget) {
        Subject subject = Thesis.subject(code, target);
        String reference = claims.references().get(target.id());
        Goal goal = exceptions ? Goal.EXCEPTIONS : Goal.ASSERTS;
        if (reference == null) {
            return prover.holds(subject, goal, Map.of(), budget);
        }
        Duration share = exceptions ? budget.dividedBy(2) : budget;
        Verdict agreement =
                prover.agree(subject, new Subject(code, subject.owner(), reference, subject.descriptor()), share);
        agreement = strict ? Equivalence.strictly(agreement) : agreement;
        if (!exceptions || !(agreement instanceof Proved first)) {
            return agreement;
        }
        Verdict safety = prover.holds(subject, goal, Map.of(), share);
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
        return prover.holds(Thesis.subject(code, target), Goal.DEMANDED, Map.of(), budget) instanceof Proved;
    }
}
