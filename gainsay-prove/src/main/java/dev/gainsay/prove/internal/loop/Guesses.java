package dev.gainsay.prove.internal.loop;

import dev.gainsay.prove.internal.range.Interval;
import dev.gainsay.prove.internal.run.Loop;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes invariants. A wrong one costs time and nothing else. */
final class Guesses {
    private static final int MAX_QUANTITIES = 6;
    private static final int MAX_LANDMARKS = 6;
    private static final int MAX_FROM_CLAIMS = 24;

    private final Terms terms;
    private final Group group;
    private final Map<Term, Term> first;
    private final Map<Term, Term> next;

    Guesses(Terms terms, Group group) {
        this.terms = terms;
        this.group = group;
        first = group.moved(Loop.Variable::first);
        next = group.moved(Loop.Variable::next);
    }

    /** That two versions' variables are equal. */
    void alike() {
        Term entered = group.entered(terms);
        Loop one = group.loops.get(0);
        Loop other = group.loops.get(1);
        for (Loop.Variable a : one.variables()) {
            for (Loop.Variable b : other.variables()) {
                if (mayBeAlike(a.symbol(), b.symbol())) {
                    add(entered, terms.eq(a.symbol(), b.symbol()));
                }
            }
        }
        if (!one.guard().equals(other.guard())) {
            Term alone = terms.and(entered, terms.not(terms.and(one.guard(), other.guard())));
            group.loops.forEach(loop ->
                    loop.variables().forEach(variable -> add(alone, terms.eq(variable.symbol(), variable.first()))));
        }
    }

    /** A number or a reference may be a local in one version and a field in the other. A table or a history is itself. */
    private static boolean mayBeAlike(Term a, Term b) {
        boolean named = a.sort().isTable() || a.sort().equals(Sort.HISTORY);
        return a.sort().equals(b.sort()) && (!named || a.name().equals(b.name()));
    }

    /** Guesses from {@code failures}, which say when each assert fails, and adds to the {@code known} intervals of earlier loops. */
    void thorough(List<Term> failures, Map<Term, Interval> known) {
        List<Term> all = new ArrayList<>();
        for (Loop loop : group.loops) {
            List<Term> quantities = quantities(loop);
            all.addAll(quantities);
            Widening.settle(loop, known);
            for (Loop.Variable variable : loop.variables()) {
                bound(loop, variable, known);
            }
            Set<Term> tests = tests(Stream.concat(Stream.of(loop.again()), failures.stream()), loop);
            order(loop, quantities, tests);
            Stream.concat(
                            failures.stream()
                                    .filter(failure -> failure.loop() == loop.stamp())
                                    .map(terms::not),
                            tests(failures.stream(), loop).stream().flatMap(test -> Stream.of(test, terms.not(test))))
                    .limit(MAX_FROM_CLAIMS)
                    .forEach(claim -> add(loop.guard(), claim));
        }
        for (Term a : all) {
            all.stream().filter(b -> a.id() < b.id()).forEach(b -> proportion(a, b));
        }
        new InvariantGuesses(terms, group, all).conserved().forEach(this::conserve);
    }

    /** The integers that a loop changes: its variables, and the fields and elements at fixed places that it reads. */
    static List<Term> quantities(Loop loop) {
        Stream<Term> reads = Stream.concat(
                        Stream.of(loop.again()), loop.variables().stream().map(Loop.Variable::next))
                .flatMap(term -> term.parts().stream())
                .filter(part -> part.is(Op.SELECT)
                        && part.loop() == loop.stamp()
                        && part.arg(1).loop() < loop.stamp());
        return Stream.concat(loop.variables().stream().map(Loop.Variable::symbol), reads)
                .filter(term -> term.sort().isIntegral())
                .distinct()
                .limit(MAX_QUANTITIES)
                .toList();
    }

    /** The comparisons in some conditions that depend on a loop's variables, and on nothing later. */
    static Set<Term> tests(Stream<Term> conditions, Loop loop) {
        return conditions
                .flatMap(condition -> condition.parts().stream())
                .filter(part ->
                        (part.is(Op.LT) || part.is(Op.EQ) || part.is(Op.FLOAT_LT)) && part.loop() == loop.stamp())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private void bound(Loop loop, Loop.Variable variable, Map<Term, Interval> known) {
        Term symbol = variable.symbol();
        Interval interval = known.get(symbol);
        if (interval != null) {
            add(loop.guard(), terms.le(terms.constant(symbol.sort(), interval.low()), symbol));
            add(loop.guard(), terms.le(symbol, terms.constant(symbol.sort(), interval.high())));
        } else if (symbol.sort().equals(Sort.REF)) {
            add(loop.guard(), terms.not(terms.isZero(symbol)));
        }
    }

    /** Sets each quantity against the others, its own start, and the fixed values that the code compares with. */
    private void order(Loop loop, List<Term> quantities, Set<Term> tests) {
        List<Term> landmarks = tests.stream()
                .flatMap(test -> test.args().stream())
                .filter(operand ->
                        operand.loop() < loop.stamp() && operand.sort().isIntegral())
                .distinct()
                .limit(MAX_LANDMARKS)
                .toList();
        for (Term quantity : quantities) {
            // A counter may start past its limit, in which case it stays there.
            Term unmoved = terms.eq(quantity, terms.substitute(quantity, first));
            landmarks.stream()
                    .filter(limit -> limit.sort().equals(quantity.sort()))
                    .forEach(limit -> {
                        add(loop.guard(), terms.or(unmoved, terms.le(quantity, limit)));
                        add(loop.guard(), terms.or(unmoved, terms.le(limit, quantity)));
                    });
            Stream.of(quantities, landmarks, List.of(terms.substitute(quantity, first), terms.zero(quantity.sort())))
                    .flatMap(List::stream)
                    .filter(other -> other.sort().equals(quantity.sort()) && !other.equals(quantity))
                    .forEach(other -> {
                        add(loop.guard(), terms.le(quantity, other));
                        add(loop.guard(), terms.le(other, quantity));
                        add(loop.guard(), terms.lt(quantity, other));
                        add(loop.guard(), terms.le(terms.binary(Op.SUB, quantity, 1), other));
                        add(loop.guard(), terms.le(terms.binary(Op.SUB, other, 1), quantity));
                    });
        }
    }

    /** Quantities that grow by fixed steps stay in proportion. */
    private void proportion(Term a, Term b) {
        if (!a.sort().equals(b.sort())) {
            add(
                    group.entered(terms),
                    terms.eq(terms.unary(Op.CONVERT, Sort.LONG, a), terms.unary(Op.CONVERT, Sort.LONG, b)));
            return;
        }
        conserve(terms.binary(Op.SUB, a, b));
        Term stepOfA = step(a);
        Term stepOfB = step(b);
        if (stepOfA != null && stepOfB != null) {
            conserve(terms.binary(Op.SUB, terms.binary(Op.MUL, a, stepOfB), terms.binary(Op.MUL, b, stepOfA)));
        }
    }

    private @Nullable Term step(Term quantity) {
        Term after = terms.substitute(quantity, next);
        if (!after.is(Op.ADD) || !after.args().contains(quantity)) {
            return null;
        }
        Term step = after.arg(after.arg(0).equals(quantity) ? 1 : 0);
        return step.loop() < quantity.loop() ? step : null;
    }

    private void conserve(Term value) {
        add(group.entered(terms), terms.eq(value, terms.substitute(value, first)));
    }

    private void add(Term when, Term claim) {
        if (!claim.isConstant()) {
            group.guesses.add(new Guess(when, claim));
        }
    }
}
