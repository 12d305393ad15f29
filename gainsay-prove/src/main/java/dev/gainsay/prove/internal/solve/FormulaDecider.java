package dev.gainsay.prove.internal.solve;

import dev.gainsay.prove.internal.range.IntervalState;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.TooLarge;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides formulas before a deadline: by intervals if they suffice, and otherwise by the solver, if there is one. */
public final class FormulaDecider {
    private final @Nullable Solver solver;
    private final long deadline;

    /** The {@code deadline} is in {@link System#nanoTime}. */
    public FormulaDecider(@Nullable Solver solver, long deadline) {
        this.solver = solver;
        this.deadline = deadline;
    }

    public boolean solves() {
        return solver != null && solver.works();
    }

    public Duration left() {
        return Duration.ofNanos(Thread.currentThread().isInterrupted() ? 0 : Math.max(0, deadline - System.nanoTime()));
    }

    public void checkTime() {
        if (left().isZero()) {
            throw new TooLarge("its time ran out");
        }
    }

    /** Whether intervals alone show that a formula is false. */
    public boolean excludes(Term formula) {
        checkTime();
        return formula.isFalse() || IntervalState.given(formula, Map.of()).isEmpty();
    }

    /** An answer with costly arithmetic left unknown, in a part of the time that is left. */
    public Satisfiability skim(Term formula, Collection<Term> asked) {
        return formula.isFalse() ? Satisfiability.IMPOSSIBLE : coarsely(formula, asked, 0.25);
    }

    /** {@code share} says how much of the time that is left the question may take. */
    private Satisfiability ask(Term formula, Collection<Term> asked, Precision precision, double share) {
        return solver == null || solver.isStillRestarting(left())
                ? Satisfiability.UNKNOWN
                : solver.solve(formula, asked, precision, Duration.ofNanos((long) (left().toNanos() * share)));
    }

    private Satisfiability coarsely(Term formula, Collection<Term> asked, double share) {
        Satisfiability first = formula.parts().stream().anyMatch(FormulaDecider::isUnknownCall)
                ? ask(formula, asked, Precision.NUMBERS, share * 0.8)
                : Satisfiability.UNKNOWN;
        if (first.impossible() || first.kind() == Satisfiability.Kind.POSSIBLE) {
            return first;
        }
        Satisfiability second = ask(formula, asked, Precision.COARSE, share);
        return second.kind() == Satisfiability.Kind.UNKNOWN ? first : second;
    }

    private static boolean isUnknownCall(Term term) {
        return term.sort().equals(Sort.HISTORY)
                || (term.is(Op.APPLY) && term.sort().equals(Sort.REF));
    }

    /** The best answer that the time allows. */
    public Satisfiability decide(Term formula, Collection<Term> asked) {
        if (excludes(formula)) {
            return Satisfiability.IMPOSSIBLE;
        }
        Satisfiability coarse = coarsely(formula, asked, 0.75);
        Satisfiability exact =
                coarse.kind() == Satisfiability.Kind.PLAUSIBLE ? ask(formula, asked, Precision.EXACT, 0.75) : coarse;
        return exact.kind() == Satisfiability.Kind.UNKNOWN ? coarse : exact;
    }
}
