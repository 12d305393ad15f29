package dev.gainsay.prove.internal.solve;

import dev.gainsay.prove.internal.term.Term;
import java.util.Map;
import java.util.Objects;

/**
 * Whether a formula can be true.
 *
 * @param model the value that each term asked about has in one way of making it true
 */
public record Satisfiability(Kind kind, Map<Term, Long> model) {
    public static final Satisfiability IMPOSSIBLE = new Satisfiability(Kind.IMPOSSIBLE, Map.of());
    public static final Satisfiability UNKNOWN = new Satisfiability(Kind.UNKNOWN, Map.of());

    /** The three answers, and one more for a model of the formula with some of its arithmetic left unknown. */
    public enum Kind {
        IMPOSSIBLE,
        POSSIBLE,
        PLAUSIBLE,
        UNKNOWN
    }

    public boolean impossible() {
        return kind == Kind.IMPOSSIBLE;
    }

    public boolean hasModel() {
        return kind == Kind.POSSIBLE || kind == Kind.PLAUSIBLE;
    }

    public long value(Term term) {
        return term.isConstant() ? term.bits() : Objects.requireNonNull(model.get(term));
    }
}
