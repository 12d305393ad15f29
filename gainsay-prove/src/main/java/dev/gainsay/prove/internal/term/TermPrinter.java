package dev.gainsay.prove.internal.term;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a term as Java would, with an ellipsis for what lies too deep. */
public final class TermPrinter {
    private static final int DEPTH = 5;

    private final Map<Term, String> names;

    /** Terms that have a name in the source are printed by it. */
    public TermPrinter(Map<Term, String> names) {
        this.names = names;
    }

    public String print(Term term) {
        return print(term, 0);
    }

    private String print(Term term, int depth) {
        if (term.isConstant()) {
            return constant(term);
        } else if (names.containsKey(term) || term.is(Op.SYMBOL)) {
            return names.getOrDefault(term, term.name());
        } else if (depth > DEPTH) {
            return "...";
        }
        List<String> args =
                term.args().stream().map(arg -> print(arg, depth + 1)).toList();
        String first = args.isEmpty() ? "" : args.get(0);
        return switch (term.op()) {
            case APPLY ->
                term.name().equals("length") ? first + ".length" : term.name() + "(" + String.join(", ", args) + ")";
            case NOT -> negation(term.arg(0), first, depth);
            case ITE -> group(first + " ? " + args.get(1) + " : " + args.get(2), depth);
            case CONVERT -> "(" + term.sort().name() + ") " + first;
            case SELECT -> selection(term, args);
            default ->
                sign(term.op()).isEmpty()
                        ? term.op().name().toLowerCase(Locale.ROOT) + "(" + String.join(", ", args) + ")"
                        : infix(term, sign(term.op()), depth);
        };
    }

    private static String selection(Term term, List<String> args) {
        String table = args.get(0);
        if (!term.arg(1).sort().equals(Sort.REF)) {
            return table + "[" + args.get(1) + "]";
        }
        return term.sort().isTable() ? args.get(1) : args.get(1) + "." + table.substring(table.lastIndexOf('.') + 1);
    }

    private String negation(Term negated, String printed, int depth) {
        return switch (negated.op()) {
            case LT -> infix(negated, ">=", depth);
            case EQ, FLOAT_EQ -> infix(negated, "!=", depth);
            default -> "!" + printed;
        };
    }

    private String infix(Term term, String sign, int depth) {
        Term right = term.arg(1);
        String left = print(term.arg(0), depth + 1);
        return group(
                term.is(Op.ADD)
                                && right.isConstant()
                                && right.bits() < 0
                                && right.bits() > right.sort().min()
                        ? left + " - " + -right.bits()
                        : left + " " + sign + " " + print(right, depth + 1),
                depth);
    }

    private static String group(String text, int depth) {
        return depth == 0 ? text : "(" + text + ")";
    }

    private static String constant(Term term) {
        if (term.sort().equals(Sort.BOOL)) {
            return Boolean.toString(term.isTrue());
        } else if (term.sort().equals(Sort.REF)) {
            return term.bits() == 0 ? "null" : "object";
        }
        return term.sort().isFloating() ? Double.toString(term.sort().decode(term.bits())) : Long.toString(term.bits());
    }

    private static String sign(Op op) {
        return switch (op) {
            case AND -> "&&";
            case EQ, FLOAT_EQ -> "==";
            case LT, FLOAT_LT -> "<";
            case ADD, FLOAT_ADD -> "+";
            case SUB -> "-";
            case MUL, FLOAT_MUL -> "*";
            case DIV, FLOAT_DIV -> "/";
            case REM -> "%";
            case BIT_AND -> "&";
            case BIT_OR -> "|";
            case XOR -> "^";
            case SHL -> "<<";
            case SHR -> ">>";
            case USHR -> ">>>";
            default -> "";
        };
    }
}
