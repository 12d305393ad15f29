package dev.gainsay.prove.internal.term;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The identities that bring two spellings of one computation to the same term. A null result leaves a term as it is. */
final class Algebra {
    private final Terms terms;

    Algebra(Terms terms) {
        this.terms = terms;
    }

    /** Of operands that commute, a constant comes second. */
    @Nullable
    Term simplify(Op op, Term a, Term b) {
        return switch (op) {
            case EQ -> equal(a, b);
            case LT ->
                a.equals(b) || a.low() >= b.high() ? terms.of(false) : a.high() < b.low() ? terms.of(true) : null;
            case FLOAT_LT -> less(a, b);
            case FLOAT_ADD ->
                a.equals(b)
                        ? terms.binary(Op.FLOAT_MUL, a, terms.floating(a.sort(), 2))
                        : b.equals(terms.floating(a.sort(), -0.0)) ? a : null;
            case FLOAT_MUL, FLOAT_DIV -> scale(op, a, b);
            case FLOAT_EQ -> whole(a) != null && whole(b) != null ? onInts(Op.EQ, a, b) : null;
            default ->
                b.isConstant()
                        ? byConstant(op, a, b.bits())
                        : a.equals(b) ? bySelf(op, a) : op == Op.ADD || op == Op.SUB ? sum(op, a, b) : null;
        };
    }

    /** Constants move outwards, so that counters which step together cancel without a solver having to build adders. */
    private @Nullable Term sum(Op op, Term a, Term b) {
        if (isOffset(a)) {
            return terms.binary(Op.ADD, terms.binary(op, a.arg(0), b), a.arg(1));
        } else if (isOffset(b)) {
            return terms.binary(op, terms.binary(op, a, b.arg(0)), b.arg(1));
        }
        return isStep(a) && isStep(b) && a.arg(0).equals(b.arg(0))
                ? terms.ite(a.arg(0), terms.binary(op, a.arg(1), b.arg(1)), terms.binary(op, a.arg(2), b.arg(2)))
                : null;
    }

    private static boolean isOffset(Term term) {
        return term.is(Op.ADD) && term.arg(1).isConstant();
    }

    /** Whether a term chooses between two offsets from one value, as a counter does that only some branches move. */
    private static boolean isStep(Term term) {
        return term.is(Op.ITE)
                && base(term.arg(1)).equals(base(term.arg(2)))
                && !base(term.arg(1)).is(Op.ITE);
    }

    private static Term base(Term term) {
        return isOffset(term) ? term.arg(0) : term;
    }

    private @Nullable Term equal(Term a, Term b) {
        if (a.equals(b)) {
            return terms.of(true);
        } else if (a.high() < b.low() || b.high() < a.low()) {
            return terms.of(false);
        } else if (a.sort().equals(Sort.BOOL) && b.isConstant()) {
            return b.isTrue() ? a : terms.not(a);
        } else if (isOffset(a) && (b.isConstant() || isOffset(b))) {
            return terms.eq(a.arg(0), terms.binary(Op.SUB, b, a.arg(1)));
        }
        return null;
    }

    private @Nullable Term less(Term a, Term b) {
        if (a.equals(b)) {
            return terms.of(false);
        } else if (whole(a) != null && whole(b) != null) {
            return onInts(Op.LT, a, b);
        }
        boolean negated = a.is(Op.FLOAT_NEG) || b.is(Op.FLOAT_NEG);
        return negated && (a.is(Op.FLOAT_NEG) || a.isConstant()) && (b.is(Op.FLOAT_NEG) || b.isConstant())
                ? terms.binary(Op.FLOAT_LT, terms.negate(b), terms.negate(a))
                : null;
    }

    private Term onInts(Op test, Term a, Term b) {
        return terms.binary(test, Objects.requireNonNull(whole(a)), Objects.requireNonNull(whole(b)));
    }

    /** The int that a double is known to equal, or null. Every int is a double, which is not so for floats. */
    private @Nullable Term whole(Term value) {
        if (!value.sort().equals(Sort.DOUBLE)) {
            return null;
        } else if (value.isConstant()) {
            double number = value.sort().decode(value.bits());
            return number == (int) number ? terms.of((int) number) : null;
        }
        return value.is(Op.CONVERT) && value.arg(0).sort().equals(Sort.INT) ? value.arg(0) : null;
    }

    /** Rounding is symmetric, so signs move outwards; and dividing by a power of two is multiplying by one. */
    private @Nullable Term scale(Op op, Term a, Term b) {
        Sort sort = a.sort();
        if (isNegated(a)) {
            return terms.negate(terms.binary(op, terms.negate(a), b));
        } else if (isNegated(b)) {
            return terms.negate(terms.binary(op, a, terms.negate(b)));
        } else if (!b.isConstant()) {
            return null;
        }
        double factor = sort.decode(b.bits());
        int exponent = Math.getExponent(factor);
        if (factor == 1) {
            return a;
        }
        return op == Op.FLOAT_DIV && Math.abs(exponent) < 100 && factor == Math.scalb(1.0, exponent)
                ? terms.binary(Op.FLOAT_MUL, a, terms.floating(sort, 1 / factor))
                : null;
    }

    private static boolean isNegated(Term term) {
        return term.is(Op.FLOAT_NEG) || (term.isConstant() && term.bits() < 0);
    }

    private @Nullable Term bySelf(Op op, Term a) {
        return switch (op) {
            case ADD -> terms.binary(Op.MUL, a, 2);
            case SUB, XOR -> terms.zero(a.sort());
            case BIT_AND, BIT_OR -> a;
            default -> null;
        };
    }

    private @Nullable Term byConstant(Op op, Term a, long b) {
        Sort sort = a.sort();
        boolean chained = a.is(op) && a.arg(1).isConstant();
        return switch (op) {
            case ADD ->
                b == 0 ? a : chained ? terms.binary(op, a.arg(0), a.arg(1).bits() + b) : null;
            case SUB -> terms.binary(Op.ADD, a, -b);
            case MUL ->
                b == 0
                        ? terms.zero(sort)
                        : b == 1
                                ? a
                                : chained ? terms.binary(op, a.arg(0), a.arg(1).bits() * b) : distribute(a, b);
            case DIV -> b == 1 ? a : b > 1 && Long.bitCount(b) == 1 ? halve(a, b) : null;
            case BIT_AND -> b == 0 ? terms.zero(sort) : b == -1 ? a : null;
            case BIT_OR, XOR -> b == 0 ? a : null;
            case SHL -> terms.binary(Op.MUL, a, 1L << (b & (sort.width() - 1)));
            case SHR, USHR -> (b & (sort.width() - 1)) == 0 ? a : null;
            default -> null;
        };
    }

    private @Nullable Term distribute(Term a, long factor) {
        if (isOffset(a)) {
            return terms.binary(
                    Op.ADD, terms.binary(Op.MUL, a.arg(0), factor), a.arg(1).bits() * factor);
        }
        return isStep(a)
                ? terms.ite(a.arg(0), terms.binary(Op.MUL, a.arg(1), factor), terms.binary(Op.MUL, a.arg(2), factor))
                : null;
    }

    /** Division rounds towards zero and a shift rounds down, so a negative number is raised first. */
    private Term halve(Term a, long power) {
        Term raised = terms.ite(terms.lt(a, terms.zero(a.sort())), terms.binary(Op.ADD, a, power - 1), a);
        return terms.binary(Op.SHR, raised, Long.numberOfTrailingZeros(power));
    }

    @Nullable
    Term simplify(Op op, Sort sort, Term a) {
        return switch (op) {
            case FLOAT_NEG -> a.is(Op.FLOAT_NEG) ? a.arg(0) : null;
            case FLOAT_ABS -> a.is(Op.FLOAT_NEG) || a.is(Op.FLOAT_ABS) ? terms.unary(op, sort, a.arg(0)) : null;
            case CONVERT -> {
                if (a.sort().equals(sort)) {
                    yield a;
                }
                // Widening an int or a float to 64 bits loses nothing, unless a float becomes a long.
                boolean undone = a.is(Op.CONVERT)
                        && a.arg(0).sort().equals(sort)
                        && sort.width() == 32
                        && (a.sort().equals(Sort.DOUBLE) || (a.sort().equals(Sort.LONG) && sort.equals(Sort.INT)));
                yield undone ? a.arg(0) : a.isChoice() ? terms.mapLeaves(a, leaf -> terms.unary(op, sort, leaf)) : null;
            }
            default -> null;
        };
    }

    /** Tells of a remainder what a solver would be slow to find. */
    Term annotate(Term term) {
        if (term.is(Op.REM)) {
            Term zero = terms.zero(term.sort());
            Term divisor = term.arg(1);
            Term small = terms.and(terms.lt(term, divisor), terms.lt(terms.negate(divisor), term));
            term.knowing(terms.implies(terms.lt(zero, divisor), small));
            term.knowing(terms.implies(terms.le(zero, term.arg(0)), terms.le(zero, term)));
        }
        return term;
    }
}
