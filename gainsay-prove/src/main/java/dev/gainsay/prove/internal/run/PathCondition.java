package dev.gainsay.prove.internal.run;

import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import org.jspecify.annotations.Nullable;

/** The conditions that lead to a point, as a node in the tree of all branches taken. */
final class PathCondition {
    final @Nullable PathCondition parent;
    final Term last;
    final Term all;
    final int depth;

    PathCondition(Terms terms) {
        this(null, terms.of(true), terms.of(true));
    }

    private PathCondition(@Nullable PathCondition parent, Term last, Term all) {
        this.parent = parent;
        this.last = last;
        this.all = all;
        depth = parent == null ? 0 : parent.depth + 1;
    }

    PathCondition and(Terms terms, Term condition) {
        Term open = decide(terms, condition);
        if (open.is(Op.AND)) {
            return and(terms, open.arg(0)).and(terms, open.arg(1));
        }
        return open.isTrue() ? this : new PathCondition(this, open, terms.and(all, open));
    }

    /** True or false if this trail has already branched on a condition; otherwise the condition. */
    Term decide(Terms terms, Term condition) {
        Term opposite = terms.not(condition);
        for (PathCondition step = this; step != null && !condition.isConstant(); step = step.parent) {
            if (step.last.equals(condition) || step.last.equals(opposite)) {
                return terms.of(step.last.equals(condition));
            }
        }
        return condition;
    }

    /** The conditions added since an earlier point. */
    Term since(Terms terms, PathCondition start) {
        Term rest = terms.of(true);
        for (PathCondition step = this; step != null && step.depth > start.depth; step = step.parent) {
            rest = terms.and(step.last, rest);
        }
        return rest;
    }
}
