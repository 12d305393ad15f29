package dev.gainsay.prove.internal.solve;

import dev.gainsay.prove.internal.range.IntervalState;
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
        return formula.isFalse()
                ? Satisfiability.IMPOSSIBLE
                : solver == null ? Satisfiability.UNKNOWN : solver.solve(formula, asked, true, left().dividedBy(4));
    }

    /** The best answer that the time allows. */
    public Satisfiability decide(Term formula, Collection<Term> asked) {
        if (excludes(formula)) {
            return Satisfiability.IMPOSSIBLE;
        } else if (solver == null) {
            return Satisfiability.UNKNOWN;
        }
        Satisfiability coarse =
                solver.solve(formula, asked, true, left().multipliedBy(3).dividedBy(4));
        Satisfiability exact = coarse.kind() == Satisfiability.Kind.PLAUSIBLE
                ? solver.solve(formula, asked, false, left().multipliedBy(3).dividedBy(4))
                : coarse;
        return exact.kind() == Satisfiability.Kind.UNKNOWN ? coarse : exact;
    }
}
