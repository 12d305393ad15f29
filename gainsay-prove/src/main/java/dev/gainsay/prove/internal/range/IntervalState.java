package dev.gainsay.prove.internal.range;

import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An abstract state: what follows, at a glance, from some conditions. It has an interval for each term, and knows of
 * some pairs that one exceeds the other by at least so much, as in {@code i < a.length}.
 */
public final class IntervalState {
    /** Work is bounded, and what is left undone only leaves the intervals wider. */
    private static final int FUEL = 30_000;

    private static final int SPLITS = 2;
    private static final int CHAIN = 3;
    private static final long SMALL = 1 << 30;

    /** A sum that does not overflow. */
    private record Offset(Term base, long by) {}

    private final Map<Term, Interval> assumed;
    private final Map<Term, Map<Term, Long>> gaps = new HashMap<>();
    private final Map<Term, Interval> computed = new HashMap<>();
    private final int[] fuel;
    private final int splits;
    private boolean empty;

    private IntervalState(Map<Term, Interval> assumed, int[] fuel, int splits) {
        this.assumed = new HashMap<>(assumed);
        this.fuel = fuel;
        this.splits = splits;
    }

    /** What follows from a condition, where some terms are known to lie in given intervals. */
    public static IntervalState given(Term condition, Map<Term, Interval> known) {
        return given(List.of(condition), known);
    }

    public static IntervalState given(Collection<Term> conditions, Map<Term, Interval> known) {
        IntervalState ranges = new IntervalState(known, new int[] {FUEL}, SPLITS);
        // A later conjunct may unlock an earlier implication.
        for (int pass = 0; pass < 3; pass++) {
            for (Term condition : conditions) {
                ranges.assume(condition, true, pass == 2, new HashSet<>());
            }
        }
        return ranges;
    }

    /** Whether no state at all meets the conditions. */
    public boolean isEmpty() {
        return empty;
    }

    /** Whether a condition is true in every state. */
    public boolean implies(Term condition) {
        fuel[0] = FUEL;
        return empty || of(condition).equals(Interval.TRUE) || with(condition, false).empty;
    }

    private IntervalState with(Term condition, boolean truth) {
        IntervalState copy = new IntervalState(assumed, fuel, splits - 1);
        gaps.forEach((term, above) -> copy.gaps.put(term, new HashMap<>(above)));
        fuel[0] -= 1 + assumed.size() / 8;
        copy.assume(condition, truth, true, new HashSet<>());
        return copy;
    }

    public Interval of(Term term) {
        Interval known = computed.get(term);
        if (known == null) {
            known = new Interval(term.low(), term.high());
            if (!term.isConstant()) {
                known = known.meet(assumed.getOrDefault(term, known));
                if (fuel[0]-- > 0) {
                    Interval both = known.meet(compute(term));
                    empty |= both.isEmpty();
                    known = both.isEmpty() ? known : both;
                }
            }
            computed.put(term, known);
        }
        return known;
    }

    private Interval compute(Term term) {
        Interval any = Interval.all(term.sort());
        if (term.sort().isTable() || term.sort().isFloating() || term.args().isEmpty()) {
            return any;
        }
        Term a = term.arg(0);
        return switch (term.op()) {
            case NOT -> new Interval(1 - of(a).high(), 1 - of(a).low());
            case AND ->
                new Interval(
                        of(a).low() & of(term.arg(1)).low(),
                        of(a).high() & of(term.arg(1)).high());
            case ITE ->
                of(a).isSingle()
                        ? of(term.arg(of(a).low() == 1 ? 1 : 2))
                        : branch(term, true).join(branch(term, false));
            case LT -> exceeds(term.arg(1), a, 1) ? Interval.TRUE : exceeds(a, term.arg(1), 0) ? Interval.FALSE : any;
            case EQ -> a.sort().isTable() ? any : equal(a, term.arg(1));
            case CONVERT -> a.sort().isIntegral() ? of(a).narrow(term.sort()) : any;
            case ADD, SUB, MUL, DIV, REM, BIT_AND, BIT_OR, XOR, SHL, SHR, USHR ->
                of(a).apply(term.op(), term.sort(), of(term.arg(1)));
            default -> any;
        };
    }

    private Interval branch(Term choice, boolean taken) {
        Term value = choice.arg(taken ? 1 : 2);
        if (splits <= 0 || value.isConstant()) {
            return of(value);
        }
        IntervalState there = with(choice.arg(0), taken);
        Interval interval = there.of(value);
        return there.empty ? new Interval(1, 0) : interval;
    }

    private Interval equal(Term a, Term b) {
        if (of(a).meet(of(b)).isEmpty() || exceeds(a, b, 1) || exceeds(b, a, 1)) {
            return Interval.FALSE;
        }
        return exceeds(a, b, 0) && exceeds(b, a, 0) ? Interval.TRUE : Interval.all(Sort.BOOL);
    }

    /** Whether {@code a - b >= by}, which is 0 or 1, in exact arithmetic. */
    private boolean exceeds(Term a, Term b, int by) {
        if (by == 0 ? of(a).low() >= of(b).high() : of(a).low() > of(b).high()) {
            return true;
        }
        Offset upper = offset(a);
        Offset lower = offset(b);
        return reaches(lower.base, upper.base, by + lower.by - upper.by, CHAIN);
    }

    private boolean reaches(Term lower, Term upper, long gap, int steps) {
        if (lower.equals(upper)) {
            return gap <= 0;
        }
        return steps > 0
                && fuel[0]-- > 0
                && gaps.getOrDefault(lower, Map.of()).entrySet().stream()
                        .anyMatch(next -> reaches(next.getKey(), upper, gap - next.getValue(), steps - 1));
    }

    private Offset offset(Term term) {
        if (term.is(Op.ADD) && term.arg(1).isConstant()) {
            long by = term.arg(1).bits();
            Interval base = of(term.arg(0));
            Sort sort = term.sort();
            if (by > -SMALL
                    && by < SMALL
                    && (by > 0 ? base.high() <= sort.max() - by : base.low() >= sort.min() - by)) {
                return new Offset(term.arg(0), by);
            }
        }
        return new Offset(term, 0);
    }

    private void assume(Term condition, boolean truth, boolean split, Set<Term> done) {
        if (empty || (truth && !done.add(condition)) || fuel[0]-- <= 0) {
            return;
        }
        switch (condition.op()) {
            case NOT -> assume(condition.arg(0), !truth, split, done);
            case AND -> {
                if (truth) {
                    condition.args().forEach(part -> assume(part, true, split, done));
                } else {
                    assumeNotBoth(condition.arg(0), condition.arg(1), split, done);
                }
            }
            case LT -> order(condition.arg(truth ? 0 : 1), condition.arg(truth ? 1 : 0), truth ? 1 : 0);
            case EQ -> assumeEqual(condition.arg(0), condition.arg(1), truth);
            default -> {}
        }
        refine(condition, truth ? Interval.TRUE : Interval.FALSE);
    }

    private void assumeNotBoth(Term a, Term b, boolean split, Set<Term> done) {
        if (of(a).equals(Interval.TRUE)) {
            assume(b, false, split, done);
        } else if (of(b).equals(Interval.TRUE)) {
            assume(a, false, split, done);
        } else if (split && splits > 0 && !of(a).equals(Interval.FALSE) && !of(b).equals(Interval.FALSE)) {
            IntervalState first = with(a, false);
            IntervalState second = with(b, false);
            if (first.empty || second.empty) {
                assume(first.empty ? b : a, false, true, done);
                empty |= first.empty && second.empty;
                return;
            }
            first.assumed.forEach((term, one) -> {
                Interval other = second.assumed.get(term);
                if (other != null && !one.equals(assumed.get(term))) {
                    refine(term, one.join(other));
                }
            });
        }
    }

    private void assumeEqual(Term a, Term b, boolean truth) {
        if (a.sort().isTable()) {
            return;
        } else if (truth) {
            order(a, b, 0);
            order(b, a, 0);
        } else if (exceeds(a, b, 0)) {
            order(b, a, 1);
        } else if (exceeds(b, a, 0)) {
            order(a, b, 1);
        }
    }

    /** Assumes that {@code upper - lower >= by}, which is 0 or 1. */
    private void order(Term lower, Term upper, int by) {
        if (exceeds(lower, upper, 1 - by)) {
            empty = true;
            return;
        }
        refine(lower, new Interval(Long.MIN_VALUE, of(upper).high() - by));
        refine(upper, new Interval(of(lower).low() + by, Long.MAX_VALUE));
        if (!lower.isConstant() && !upper.isConstant()) {
            Offset from = offset(lower);
            Offset to = offset(upper);
            gaps.computeIfAbsent(from.base, any -> new HashMap<>()).merge(to.base, by + from.by - to.by, Math::max);
            computed.clear();
        }
    }

    private void refine(Term term, Interval limit) {
        Interval before = of(term);
        Interval after = before.meet(limit);
        if (after.isEmpty()) {
            empty = true;
        } else if (!term.isConstant() && (!after.equals(before) || term.sort().equals(Sort.BOOL))) {
            Offset sum = offset(term);
            assumed.put(term, after);
            if (!after.equals(before)) {
                computed.clear();
            }
            if (sum.by != 0) {
                refine(sum.base, after.apply(Op.SUB, term.sort(), Interval.of(sum.by)));
            } else if (term.is(Op.CONVERT)
                    && term.arg(0).sort().equals(Sort.INT)
                    && term.sort().equals(Sort.LONG)) {
                refine(term.arg(0), after);
            }
        }
    }
}
