package dev.gainsay.prove.internal.solve;

import dev.gainsay.prove.internal.range.Ranges;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.TooLarge;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides formulas before a deadline: by intervals if they suffice, and otherwise by the solver, if there is one. */
public final class Judge {
    private final @Nullable Solver solver;
    private final long deadline;

    /** Takes a deadline in {@link System#nanoTime}. */
    public Judge(@Nullable Solver solver, long deadline) {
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
        return formula.isFalse() || Ranges.given(formula, Map.of()).isEmpty();
    }

    /** An answer with costly arithmetic left unknown, in a part of the time that is left. */
    public Answer skim(Term formula, Collection<Term> asked) {
        return formula.isFalse()
                ? Answer.IMPOSSIBLE
                : solver == null ? Answer.UNKNOWN : solver.solve(formula, asked, true, left().dividedBy(4));
    }

    /** The best answer that the time allows. */
    public Answer decide(Term formula, Collection<Term> asked) {
        if (excludes(formula)) {
            return Answer.IMPOSSIBLE;
        } else if (solver == null) {
            return Answer.UNKNOWN;
        }
        Answer coarse =
                solver.solve(formula, asked, true, left().multipliedBy(3).dividedBy(4));
        Answer exact = coarse.kind() == Answer.Kind.PLAUSIBLE
                ? solver.solve(formula, asked, false, left().multipliedBy(3).dividedBy(4))
                : coarse;
        return exact.kind() == Answer.Kind.UNKNOWN ? coarse : exact;
    }
}
