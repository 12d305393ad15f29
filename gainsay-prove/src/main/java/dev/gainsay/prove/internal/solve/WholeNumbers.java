package dev.gainsay.prove.internal.solve;

import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import java.math.BigInteger;
import java.util.List;

/** Arithmetic in SMT-LIB for {@link Precision#NUMBERS}, where a value is the signed number that its bits spell. */
final class WholeNumbers {
    /** A product with more wraps too often to be of use. */
    private static final int MAX_FACTOR = 8;

    private WholeNumbers() {}

    /** Whether a term computes something that is left unknown. */
    static boolean lacks(Term term) {
        return switch (term.op()) {
            case CONSTANT, SYMBOL, APPLY, NOT, AND, ITE, EQ, SELECT, STORE, FILLED, LT, ADD, SUB -> false;
            case MUL ->
                !term.arg(1).isConstant()
                        || term.arg(1).bits() < -MAX_FACTOR
                        || term.arg(1).bits() > MAX_FACTOR;
            case BIT_AND -> !isMask(term.arg(1));
            case CONVERT ->
                !term.sort().equals(Sort.LONG) || !term.arg(0).sort().equals(Sort.INT);
            default -> true;
        };
    }

    private static boolean isMask(Term term) {
        return term.isConstant()
                && term.bits() > 0
                && term.bits() <= Integer.MAX_VALUE
                && Long.bitCount(term.bits() + 1) == 1;
    }

    /** The value of an arithmetic term that it does not lack. */
    static String expression(Term term, List<String> args) {
        String a = args.get(0);
        String b = args.get(args.size() - 1);
        return switch (term.op()) {
            case LT -> "(< " + a + " " + b + ")";
            case BIT_AND -> "(mod " + a + " " + (term.arg(1).bits() + 1) + ")";
            case MUL ->
                "(- (mod (+ (* %1$s %2$s) %3$s) (* 2 %3$s)) %3$s)"
                        .formatted(b, a, Long.toUnsignedString(-term.sort().min()));
            case CONVERT -> a;
            default -> wrapped(term.sort(), (term.is(Op.ADD) ? "(+ " : "(- ") + a + " " + b + ")");
        };
    }

    private static String wrapped(Sort sort, String sum) {
        return "(let ((s %1$s)) (ite (> s %2$s) (- s %4$s) (ite (< s %3$s) (+ s %4$s) s)))"
                .formatted(sum, literal(sort.max()), literal(sort.min()), BigInteger.ONE.shiftLeft(sort.width()));
    }

    static String literal(long value) {
        return value < 0 ? "(- " + Long.toUnsignedString(-value) + ")" : Long.toString(value);
    }
}
