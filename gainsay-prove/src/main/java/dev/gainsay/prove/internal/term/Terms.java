package dev.gainsay.prove.internal.term;

import dev.gainsay.internal.tape.Chance;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Makes terms. Every rewrite here and in {@link Algebra} holds for all values, overflow and NaN included. */
public final class Terms {
    private static final int MAX_TERMS = 400_000;

    private record Key(Op op, Sort sort, List<Term> args, long bits, String name) {
        /** Terms are numbered in order, so a list's own hash, with its factor of 31, is the same for very many. */
        @Override
        public int hashCode() {
            long hash = bits + name.hashCode() + op.name().hashCode();
            for (Term arg : args) {
                hash = Chance.mix(hash) + arg.id();
            }
            return Long.hashCode(Chance.mix(hash));
        }
    }

    private final Map<Key, Term> made = new HashMap<>();
    private final Map<List<Term>, Term> selected = new HashMap<>();
    private final Algebra algebra = new Algebra(this);
    private final Map<String, Consumer<Term>> descriptions = new HashMap<>();
    private int fresh;

    private Term intern(Op op, Sort sort, List<Term> args, long bits, String name, int loop) {
        if (made.size() > MAX_TERMS) {
            throw new TooLarge("the code is too large to analyse");
        }
        Key key = new Key(op, sort, args, bits, name);
        Term term = made.get(key);
        if (term == null) {
            term = new Term(made.size(), op, sort, args, bits, name, loop);
            made.put(key, term);
            Term source = term;
            while (source.is(Op.SELECT)) {
                source = source.arg(0);
            }
            if ((op == Op.APPLY || op == Op.SELECT) && source.bits() == 0) {
                descriptions.getOrDefault(source.name(), any -> {}).accept(term);
            }
        }
        return term;
    }

    /** Has each later value of an unknown function, or entry of an input table, told what is always true of it. */
    public void describe(String name, Consumer<Term> description) {
        descriptions.putIfAbsent(name, description);
    }

    Term node(Op op, Sort sort, Term... args) {
        return intern(op, sort, List.of(args), 0, "", Term.NO_LOOP);
    }

    public Term constant(Sort sort, long bits) {
        return intern(Op.CONSTANT, sort, List.of(), sort.wrap(bits), "", Term.NO_LOOP);
    }

    public Term of(boolean value) {
        return constant(Sort.BOOL, value ? 1 : 0);
    }

    public Term of(int value) {
        return constant(Sort.INT, value);
    }

    public Term floating(Sort sort, double value) {
        return constant(sort, sort.encode(value));
    }

    /** What a new field or array holds. */
    public Term zero(Sort sort) {
        return sort.isTable() ? node(Op.FILLED, sort, zero(sort.held())) : constant(sort, 0);
    }

    /** An input: the same name is the same symbol. */
    public Term symbol(String name, Sort sort) {
        return intern(Op.SYMBOL, sort, List.of(), 0, name, Term.NO_LOOP);
    }

    /** A symbol unlike any other, with a stamp for {@link Term#loop}. */
    public Term fresh(String name, Sort sort, int loop) {
        return intern(Op.SYMBOL, sort, List.of(), ++fresh, name, loop);
    }

    public Term apply(String function, Sort sort, List<Term> args) {
        return intern(Op.APPLY, sort, List.copyOf(args), 0, function, Term.NO_LOOP);
    }

    public Term not(Term a) {
        return a.isConstant() ? of(a.isFalse()) : a.is(Op.NOT) ? a.arg(0) : node(Op.NOT, Sort.BOOL, a);
    }

    public Term and(Term a, Term b) {
        if (a.isFalse() || b.isTrue() || a.equals(b)) {
            return a;
        } else if (b.isFalse() || a.isTrue()) {
            return b;
        }
        boolean opposed = (a.is(Op.NOT) && a.arg(0).equals(b))
                || (b.is(Op.NOT) && b.arg(0).equals(a));
        if (opposed) {
            return of(false);
        } else if (deniesBoth(a, b) || deniesBoth(b, a)) {
            return deniesBoth(a, b)
                    ? and(b, not(a.arg(0).arg(1)))
                    : and(a, not(b.arg(0).arg(1)));
        }
        return node(Op.AND, Sort.BOOL, a, b);
    }

    /** Whether a term is {@code !(first && other)}, for some other. */
    private static boolean deniesBoth(Term term, Term first) {
        return term.is(Op.NOT) && term.arg(0).is(Op.AND) && term.arg(0).arg(0).equals(first);
    }

    public Term or(Term a, Term b) {
        return not(and(not(a), not(b)));
    }

    public Term implies(Term a, Term b) {
        return not(and(a, not(b)));
    }

    public Term all(Collection<Term> conditions) {
        return conditions.stream().reduce(of(true), this::and);
    }

    public Term any(Collection<Term> conditions) {
        return conditions.stream().reduce(of(false), this::or);
    }

    public Term ite(Term condition, Term then, Term otherwise) {
        if (condition.isTrue() || then.equals(otherwise)) {
            return then;
        } else if (condition.isFalse()) {
            return otherwise;
        } else if (condition.is(Op.NOT)) {
            return ite(condition.arg(0), otherwise, then);
        } else if (then.sort().equals(Sort.BOOL) && then.isConstant()) {
            return then.isTrue() ? or(condition, otherwise) : and(not(condition), otherwise);
        } else if (then.sort().equals(Sort.BOOL) && otherwise.isConstant()) {
            return otherwise.isTrue() ? implies(condition, then) : and(condition, then);
        }
        return node(Op.ITE, then.sort(), condition, then, otherwise);
    }

    /** A condition as the int that the JVM keeps for it. */
    public Term flag(Term condition) {
        return ite(condition, of(1), of(0));
    }

    public Term eq(Term a, Term b) {
        return binary(Op.EQ, a, b);
    }

    public Term isZero(Term a) {
        return eq(a, zero(a.sort()));
    }

    public Term lt(Term a, Term b) {
        return binary(Op.LT, a, b);
    }

    public Term le(Term a, Term b) {
        return not(lt(b, a));
    }

    public Term isNaN(Term a) {
        return eq(a, floating(a.sort(), Double.NaN));
    }

    public Term binary(Op op, Term a, long b) {
        return binary(op, a, constant(a.sort(), b));
    }

    public Term binary(Op op, Term a, Term b) {
        if (!a.sort().equals(b.sort())) {
            throw new IllegalArgumentException(
                    op + " of " + a.sort().name() + " and " + b.sort().name());
        }
        boolean test = op == Op.EQ || op == Op.LT || op == Op.FLOAT_EQ || op == Op.FLOAT_LT;
        Sort sort = test ? Sort.BOOL : a.sort();
        if (a.isConstant() && b.isConstant()) {
            return constant(sort, op.on(a.sort(), sort, a.bits(), b.bits()));
        } else if (op.commutes() && !b.isConstant() && (a.isConstant() || a.id() > b.id())) {
            return binary(op, b, a);
        } else if (test && a.isChoice() && b.isConstant()) {
            return mapLeaves(a, leaf -> binary(op, leaf, b));
        } else if (test && b.isChoice() && a.isConstant()) {
            return mapLeaves(b, leaf -> binary(op, a, leaf));
        }
        Term simpler = algebra.simplify(op, a, b);
        return simpler != null ? simpler : algebra.annotate(node(op, sort, a, b));
    }

    public Term unary(Op op, Sort sort, Term a) {
        if (a.isConstant()) {
            return constant(sort, op.on(a.sort(), sort, a.bits(), 0));
        }
        Term simpler = algebra.simplify(op, sort, a);
        return simpler != null ? simpler : node(op, sort, a);
    }

    public Term negate(Term a) {
        return a.sort().isFloating() ? unary(Op.FLOAT_NEG, a.sort(), a) : binary(Op.SUB, zero(a.sort()), a);
    }

    /** Looks through stores and conditionals, so that what remains selects from a symbol. */
    public Term select(Term table, Term key) {
        List<Term> query = List.of(table, key);
        Term value = selected.get(query);
        if (value == null) {
            value = key.isChoice() ? mapLeaves(key, leaf -> select(table, leaf)) : lookThrough(table, key);
            selected.put(query, value);
        }
        return value;
    }

    private Term lookThrough(Term table, Term key) {
        Term rest = table;
        while (rest.is(Op.STORE)
                && key.isConstant()
                && rest.arg(1).isConstant()
                && !rest.arg(1).equals(key)) {
            rest = rest.arg(0);
        }
        return switch (rest.op()) {
            case FILLED -> rest.arg(0);
            case ITE -> ite(rest.arg(0), select(rest.arg(1), key), select(rest.arg(2), key));
            case STORE ->
                rest.arg(1).equals(key)
                        ? rest.arg(2)
                        : ite(eq(rest.arg(1), key), rest.arg(2), select(rest.arg(0), key));
            default -> node(Op.SELECT, rest.sort().held(), rest, key);
        };
    }

    public Term store(Term table, Term key, Term value) {
        Term base = table.is(Op.STORE) && table.arg(1).equals(key) ? table.arg(0) : table;
        return node(Op.STORE, table.sort(), base, key, value);
    }

    /** Applies a function to each alternative of a term's conditionals. */
    public Term mapLeaves(Term term, UnaryOperator<Term> function) {
        return term.is(Op.ITE) ? mapLeaves(term, function, new HashMap<>()) : function.apply(term);
    }

    private Term mapLeaves(Term term, UnaryOperator<Term> function, Map<Term, Term> done) {
        Term result = done.get(term);
        if (result == null) {
            result = term.is(Op.ITE)
                    ? ite(term.arg(0), mapLeaves(term.arg(1), function, done), mapLeaves(term.arg(2), function, done))
                    : function.apply(term);
            done.put(term, result);
        }
        return result;
    }

    /** Replaces the variables of loops. The map is added to, and can serve further calls. */
    public Term substitute(Term term, Map<Term, Term> replacements) {
        Term result = replacements.get(term);
        if (result != null || term.args().isEmpty() || term.loop() == Term.NO_LOOP) {
            return result != null ? result : term;
        }
        List<Term> args =
                term.args().stream().map(arg -> substitute(arg, replacements)).toList();
        result = args.equals(term.args()) ? term : rebuild(term, args);
        replacements.put(term, result);
        return result;
    }

    private Term rebuild(Term term, List<Term> args) {
        Term first = args.get(0);
        return switch (term.op()) {
            case APPLY -> apply(term.name(), term.sort(), args);
            case NOT -> not(first);
            case AND -> and(first, args.get(1));
            case ITE -> ite(first, args.get(1), args.get(2));
            case SELECT -> select(first, args.get(1));
            case STORE -> store(first, args.get(1), args.get(2));
            case FILLED -> node(Op.FILLED, term.sort(), first);
            default -> args.size() == 1 ? unary(term.op(), term.sort(), first) : binary(term.op(), first, args.get(1));
        };
    }
}
