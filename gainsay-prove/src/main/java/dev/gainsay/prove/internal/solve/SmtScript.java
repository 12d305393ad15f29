package dev.gainsay.prove.internal.solve;

import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A formula in SMT-LIB.
 *
 * <p>Floats are bit vectors that are read as floats only where they are computed with. A script that leaves
 * some arithmetic unknown has more models than the formula, and is far quicker to refute when two versions do the same
 * arithmetic in a different order of statements.
 */
final class SmtScript {
    private final Precision precision;
    private final StringBuilder text = new StringBuilder();
    private final Map<Term, String> names = new HashMap<>();
    private final Map<String, String> functions = new HashMap<>();
    private final Deque<Term> facts = new ArrayDeque<>();
    private boolean blurred;

    SmtScript(Precision precision) {
        this.precision = precision;
    }

    /** Whether any arithmetic was left unknown. */
    boolean blurred() {
        return blurred;
    }

    String text() {
        while (!facts.isEmpty()) {
            require(facts.pop());
        }
        return text.toString();
    }

    void require(Term condition) {
        emit("(assert %s)", name(condition));
    }

    String name(Term term) {
        String name = names.get(term);
        if (name != null) {
            return name;
        } else if (term.isConstant()) {
            return term.sort().equals(Sort.BOOL) ? Boolean.toString(term.isTrue()) : constant(term.sort(), term.bits());
        }
        List<String> args = term.args().stream().map(this::name).toList();
        name = "t" + term.id();
        names.put(term, name);
        if (term.is(Op.SYMBOL)) {
            emit("(declare-const %s %s)", name, sort(term.sort()));
        } else if (term.is(Op.APPLY) || isLeftUnknown(term)) {
            blurred |= !term.is(Op.APPLY);
            define(term, name, unknown(term, args));
        } else {
            define(term, name, expression(term, args));
        }
        bound(term, name);
        facts.addAll(term.facts());
        return name;
    }

    private void define(Term term, String name, String value) {
        emit("(define-fun %s () %s %s)", name, sort(term.sort()), value);
    }

    private void bound(Term term, String name) {
        Sort sort = term.sort();
        boolean free = term.is(Op.SYMBOL) || term.is(Op.SELECT) || term.is(Op.APPLY) || isLeftUnknown(term);
        boolean limited = sort.width() > 1 && !term.is(Op.ITE) && (term.low() > sort.min() || term.high() < sort.max());
        if (precision == Precision.NUMBERS) {
            blurred |= sort.isFloating();
            if (limited || (free && sort.isIntegral())) {
                emit("(assert (<= %s %s %s))", constant(sort, term.low()), name, constant(sort, term.high()));
            }
        } else if (sort.isFloating() && free) {
            emit("(assert (=> %s (= %s %s)))", anyNaN(sort, name), name, nan(sort));
        } else if (limited) {
            emit(
                    "(assert (and (bvsle %s %s) (bvsle %s %s)))",
                    literal(sort, term.low()), name, name, literal(sort, term.high()));
        }
    }

    private boolean isLeftUnknown(Term term) {
        return switch (precision) {
            case NUMBERS -> WholeNumbers.lacks(term);
            case COARSE -> isCostly(term);
            case EXACT -> false;
        };
    }

    private static boolean isCostly(Term term) {
        return switch (term.op()) {
            case MUL, DIV, REM -> !term.arg(1).isConstant();
            case CONVERT -> term.sort().isFloating() || term.arg(0).sort().isFloating();
            case FLOAT_ADD, FLOAT_MUL, FLOAT_DIV, SQRT, FLOOR, RINT -> true;
            default -> false;
        };
    }

    private String unknown(Term term, List<String> args) {
        String signature = term.args().stream().map(arg -> sort(arg.sort())).collect(Collectors.joining(" ", "(", ") "))
                + sort(term.sort());
        String key = term.op()
                + term.name()
                + term.sort().name()
                + term.args().stream().map(arg -> arg.sort().name()).toList();
        String function = functions.computeIfAbsent(key, any -> {
            emit("(declare-fun f%s %s)", functions.size(), signature);
            return "f" + functions.size();
        });
        if (args.isEmpty()) {
            return function;
        }
        String call = "(" + function + " " + String.join(" ", args) + ")";
        if (term.op().commutes()) {
            emit("(assert (= %s (%s %s %s)))", call, function, args.get(1), args.get(0));
        }
        return call;
    }

    private String expression(Term term, List<String> args) {
        String all = String.join(" ", args) + ")";
        return switch (term.op()) {
            case NOT -> "(not " + all;
            case AND -> "(and " + all;
            case ITE -> "(ite " + all;
            case EQ -> "(= " + all;
            case SELECT -> "(select " + all;
            case STORE -> "(store " + all;
            case FILLED -> "((as const " + sort(term.sort()) + ") " + all;
            default -> precision == Precision.NUMBERS ? WholeNumbers.expression(term, args) : arithmetic(term, args);
        };
    }

    private static String arithmetic(Term term, List<String> args) {
        Sort from = term.arg(0).sort();
        String a = args.get(0);
        String b = args.get(args.size() - 1);
        String all = String.join(" ", args) + ")";
        return switch (term.op()) {
            case LT -> "(bvslt " + all;
            case ADD -> "(bvadd " + all;
            case SUB -> "(bvsub " + all;
            case MUL -> "(bvmul " + all;
            case DIV -> divide("bvsdiv", from, a, b);
            case REM -> divide("bvsrem", from, a, b);
            case BIT_AND -> "(bvand " + all;
            case BIT_OR -> "(bvor " + all;
            case XOR -> "(bvxor " + all;
            case SHL -> shift("bvshl", from, a, b);
            case SHR -> shift("bvashr", from, a, b);
            case USHR -> shift("bvlshr", from, a, b);
            case CONVERT -> convert(from, term.sort(), a);
            case BITS ->
                term.sort().isFloating() ? "(ite %s %s %s)".formatted(anyNaN(term.sort(), a), nan(term.sort()), a) : a;
            case FLOAT_EQ -> compare("=", from, a, b);
            case FLOAT_LT -> compare("bvslt", from, a, b);
            case FLOAT_NEG ->
                "(ite (= %s %s) %s (bvxor %s %s))".formatted(a, nan(from), a, a, literal(from, from.min()));
            case FLOAT_ABS -> magnitude(from, a);
            case FLOAT_ADD -> compute("fp.add RNE", from, args);
            case FLOAT_MUL -> compute("fp.mul RNE", from, args);
            case FLOAT_DIV -> compute("fp.div RNE", from, args);
            case SQRT -> compute("fp.sqrt RNE", from, args);
            case FLOOR -> compute("fp.roundToIntegral RTN", from, args);
            case RINT -> compute("fp.roundToIntegral RNE", from, args);
            default -> throw new IllegalArgumentException(term.op() + " is not arithmetic");
        };
    }

    private static String divide(String operator, Sort sort, String a, String b) {
        return "(ite (= %s %s) %s (%s %s %s))".formatted(b, literal(sort, 0), b, operator, a, b);
    }

    private static String shift(String operator, Sort sort, String value, String distance) {
        return "(%s %s (bvand %s %s))".formatted(operator, value, distance, literal(sort, sort.width() - 1));
    }

    /** Floats that are numbers are ordered as their signed magnitudes are, which also makes the two zeros equal. */
    private static String compare(String operator, Sort sort, String a, String b) {
        return "(and (distinct %s %s) (distinct %s %s) (%s %s %s))"
                .formatted(a, nan(sort), b, nan(sort), operator, rank(sort, a), rank(sort, b));
    }

    private static String rank(Sort sort, String value) {
        return "(ite (bvslt %s %s) (bvneg %s) %s)".formatted(value, literal(sort, 0), magnitude(sort, value), value);
    }

    private static String magnitude(Sort sort, String value) {
        return "(bvand %s %s)".formatted(value, literal(sort, sort.max()));
    }

    private static String convert(Sort from, Sort to, String value) {
        if (to.isFloating()) {
            return toBits(to, "(%s RNE %s)".formatted(format(to), from.isFloating() ? toFloat(from, value) : value));
        } else if (!from.isFloating()) {
            return (to.width() == 64 ? "((_ sign_extend 32) " : "((_ extract 31 0) ") + value + ")";
        }
        // Java saturates, where SMT-LIB leaves the result open.
        String least = literal(from, from.encode((double) to.min()));
        String beyond = literal(from, from.encode(-(double) to.min()));
        String inRange = "((_ fp.to_sbv %s) RTZ %s)".formatted(to.width(), toFloat(from, value));
        return "(ite (= %s %s) %s (ite %s (ite %s %s %s) %s))"
                .formatted(
                        value,
                        nan(from),
                        literal(to, 0),
                        compare("bvslt", from, least, value),
                        compare("bvslt", from, value, beyond),
                        inRange,
                        literal(to, to.max()),
                        literal(to, to.min()));
    }

    private static String compute(String operator, Sort sort, List<String> args) {
        return toBits(
                sort,
                args.stream()
                        .map(arg -> toFloat(sort, arg))
                        .collect(Collectors.joining(" ", "(" + operator + " ", ")")));
    }

    private static String toFloat(Sort sort, String bits) {
        return "(" + format(sort) + " " + bits + ")";
    }

    private static String toBits(Sort sort, String value) {
        return "(let ((r %s)) (ite (fp.isNaN r) %s (fp.to_ieee_bv r)))".formatted(value, nan(sort));
    }

    private static String format(Sort sort) {
        return sort.width() == 32 ? "(_ to_fp 8 24)" : "(_ to_fp 11 53)";
    }

    private static String anyNaN(Sort sort, String bits) {
        return "(bvugt %s %s)".formatted(magnitude(sort, bits), literal(sort, sort.encode(Double.POSITIVE_INFINITY)));
    }

    private static String nan(Sort sort) {
        return literal(sort, sort.encode(Double.NaN));
    }

    private static String literal(Sort sort, long bits) {
        return "#x" + HexFormat.of().toHexDigits(bits, sort.width() / 4);
    }

    private String constant(Sort sort, long bits) {
        return precision == Precision.NUMBERS ? WholeNumbers.literal(bits) : literal(sort, bits);
    }

    private String sort(Sort sort) {
        if (sort.isTable()) {
            return "(Array " + sort(Sort.INT) + " " + sort(sort.held()) + ")";
        } else if (sort.equals(Sort.BOOL)) {
            return "Bool";
        }
        return precision == Precision.NUMBERS ? "Int" : "(_ BitVec " + sort.width() + ")";
    }

    @SuppressWarnings("AnnotateFormatMethod") // its annotation is not on the class path
    private void emit(String command, Object... parts) {
        text.append(command.formatted(parts)).append('\n');
    }
}
