package dev.gainsay.prove.internal.loop;

import dev.gainsay.prove.internal.range.Interval;
import dev.gainsay.prove.internal.range.IntervalState;
import dev.gainsay.prove.internal.run.Event;
import dev.gainsay.prove.internal.run.Loop;
import dev.gainsay.prove.internal.run.SymbolicRun;
import dev.gainsay.prove.internal.solve.FormulaDecider;
import dev.gainsay.prove.internal.solve.Satisfiability;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.SampleRun;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The invariants of the loops of one or two runs. Guesses that fail on entry, or that an iteration does not preserve,
 * are dropped until the rest support each other.
 *
 * <p>A check may rely only on loops that are entered before the point that it is about. Those of two runs hold only if
 * {@link #obstacle} finds none.
 */
public final class Induction {
    /** How much is tried for two runs. */
    public enum Effort {
        /** Loops run in lock step, and their variables are computed by the very same terms. It needs no solver. */
        IDENTICAL,
        /** Loops run in lock step, and their variables are equal. */
        ALIKE,
        /** Loops run in lock step, with every kind of invariant. */
        IN_STEP,
        /** Each loop is taken alone. */
        APART
    }

    private final Terms terms;
    private final FormulaDecider judge;
    private final Effort effort;
    private final List<Group> groups;
    private final Set<Term> valid = new HashSet<>();
    private Map<Term, Term> equal = new HashMap<>();

    public Induction(Terms terms, FormulaDecider judge, List<SymbolicRun> runs, Effort effort) {
        this.terms = terms;
        this.judge = judge;
        this.effort = effort;
        groups = Group.of(runs, effort != Effort.APART);
        List<Term> failures = runs.stream()
                .flatMap(run -> run.events(Event.Claim.class).stream())
                .map(Event::guard)
                .toList();
        Map<Term, Interval> known = new HashMap<>();
        for (Group group : groups) {
            judge.checkTime();
            Guesses guesses = new Guesses(terms, group);
            if (group.isPair()) {
                guesses.alike();
            }
            if (effort != Effort.IDENTICAL && (effort != Effort.ALIKE || !group.isPair())) {
                guesses.thorough(failures, known);
            }
        }
        unify();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Group group : groups) {
                changed |= prune(
                        group, () -> context(group.index - 1, group.parent, true), group.moved(Loop.Variable::first));
                changed |= prune(
                        group,
                        () -> terms.and(within(group), terms.all(group.again(terms))),
                        group.moved(Loop.Variable::next));
            }
        }
    }

    /** Drops guesses until the rest hold of the moved variables, and says whether it dropped any. */
    private boolean prune(Group group, Supplier<Term> premise, Map<Term, Term> moved) {
        int before = group.guesses.size();
        while (true) {
            judge.checkTime();
            Map<Guess, Term> goals = new LinkedHashMap<>();
            for (Guess guess : group.guesses) {
                goals.put(guess, rewrite(terms.implies(guess.when(), terms.substitute(guess.claim(), moved))));
            }
            Predicate<Term> fails = effort == Effort.IDENTICAL
                    ? goal -> !goal.isTrue()
                    : failing(rewrite(premise.get()), goals.values());
            if (!group.guesses.removeIf(guess -> fails.test(Objects.requireNonNull(goals.get(guess))))) {
                return group.guesses.size() < before;
            }
            unify();
        }
    }

    /** Accepts some goal unless all follow from the premise. */
    private Predicate<Term> failing(Term premise, Collection<Term> goals) {
        Term broken = terms.and(premise, terms.not(terms.all(goals)));
        if (valid.contains(broken) || broken.isFalse()) {
            return goal -> false;
        } else if (!judge.solves()) {
            IntervalState ranges = IntervalState.given(premise, Map.of());
            return goal -> !ranges.implies(goal);
        }
        List<SampleRun> runs = SampleRun.meeting(broken).limit(16).toList();
        if (!runs.isEmpty()) {
            return goal -> runs.stream().anyMatch(run -> !run.holds(goal));
        }
        Satisfiability answer = judge.skim(broken, goals);
        if (answer.impossible()) {
            valid.add(broken);
            return goal -> false;
        } else if (answer.hasModel() && goals.stream().anyMatch(goal -> answer.value(goal) == 0)) {
            return goal -> answer.value(goal) == 0;
        }
        return goal ->
                !judge.skim(terms.and(premise, terms.not(goal)), List.of()).impossible();
    }

    /** Variables that are guessed equal share a symbol, so that the same arithmetic on them is the same term. */
    private void unify() {
        Map<Term, Term> leaders = new HashMap<>();
        for (Group group : groups) {
            Set<Term> symbols = group.moved(Loop.Variable::first).keySet();
            for (Guess guess : group.guesses) {
                Term claim = guess.claim();
                if (claim.is(Op.EQ)
                        && symbols.containsAll(claim.args())
                        && guess.when().equals(group.entered(terms))) {
                    Term kept = leaders.getOrDefault(claim.arg(0), claim.arg(0));
                    Term lost = leaders.getOrDefault(claim.arg(1), claim.arg(1));
                    leaders.put(lost, lost);
                    leaders.replaceAll((symbol, leader) -> leader.equals(lost) ? kept : leader);
                }
            }
        }
        equal = leaders;
    }

    /** A formula that is as true as the given one wherever the invariants hold. */
    public Term rewrite(Term formula) {
        return terms.substitute(formula, equal);
    }

    /**
     * The invariants of the groups up to an index.
     *
     * @param ended whether to add that they have ended, all but the open one and those around it
     */
    private Term context(int upTo, @Nullable Group open, boolean ended) {
        List<Term> facts = new ArrayList<>();
        for (Group group : groups.subList(0, upTo + 1)) {
            Map<Term, Term> byCondition = new LinkedHashMap<>();
            group.guesses.forEach(guess -> byCondition.merge(guess.when(), guess.claim(), terms::and));
            byCondition.forEach((when, claims) -> facts.add(terms.implies(when, claims)));
            if (ended && !group.encloses(open)) {
                facts.add(terms.not(terms.any(group.again(terms))));
            }
        }
        return terms.all(facts);
    }

    /** What holds at the end of an iteration of a group. */
    private Term within(Group group) {
        return context(group.last, group, true);
    }

    /** For each event of a run, its guard with the invariants that hold there. */
    public List<Term> reaching(SymbolicRun run) {
        List<Term> conditions = new ArrayList<>();
        Term known = terms.of(true);
        for (Event event : run.events()) {
            for (Group group : groups) {
                if (group.loops.contains(event)) {
                    known = context(group.index, null, false);
                }
            }
            conditions.add(terms.and(event.guard(), known));
        }
        return conditions;
    }

    /** What holds when the runs have ended. */
    public Term afterwards() {
        return context(groups.size() - 1, null, true);
    }

    /** The invariants of a loop that hold whenever it is entered. */
    public List<Term> of(Loop loop) {
        return groups.stream()
                .filter(group -> group.loops.contains(loop))
                .flatMap(group -> group.guesses.stream())
                .filter(guess -> guess.when().equals(loop.guard()))
                .map(Guess::claim)
                .toList();
    }

    /** Whether every loop has a counterpart that goes round again on the very same condition. */
    public boolean isInStep() {
        return groups.stream()
                .allMatch(group -> group.isPair()
                        && rewrite(terms.eq(
                                        group.again(terms).get(0),
                                        group.again(terms).get(1)))
                                .isTrue());
    }

    /** Null if each pair of loops stops together and each other loop ends; otherwise what could not be shown. */
    public @Nullable String obstacle() {
        for (Group group : groups) {
            List<Term> again = group.again(terms);
            if (group.isPair()
                    && !judge.decide(
                                    rewrite(terms.and(within(group), terms.not(terms.eq(again.get(0), again.get(1))))),
                                    List.of())
                            .impossible()) {
                return group.loops.get(1).where() + " was not shown to keep step with its counterpart";
            } else if (!group.isPair() && !ends(group)) {
                return group.loops.get(0).where() + " was not shown to end";
            }
        }
        return null;
    }

    /** An integer has finitely many values, so a loop ends if every iteration moves one the same way. */
    private boolean ends(Group group) {
        Loop loop = group.loops.get(0);
        List<Term> quantities = Guesses.quantities(loop);
        List<Term> measures = new ArrayList<>(quantities);
        Guesses.tests(Stream.of(loop.again()), loop).stream()
                .filter(test -> quantities.containsAll(test.args()))
                .forEach(test -> measures.add(terms.binary(Op.SUB, test.arg(0), test.arg(1))));
        for (Term quantity : quantities) {
            measures.add(terms.binary(Op.XOR, quantity, quantity.sort().min()));
            measures.add(terms.ite(terms.lt(quantity, terms.zero(quantity.sort())), quantity, terms.negate(quantity)));
        }
        Map<Term, Term> next = group.moved(Loop.Variable::next);
        Term premise = terms.and(group.again(terms).get(0), within(group));
        List<Term> stalls = new ArrayList<>();
        for (Term measure : measures) {
            Term after = terms.substitute(measure, next);
            stalls.add(rewrite(terms.and(premise, terms.le(after, measure))));
            stalls.add(rewrite(terms.and(premise, terms.le(measure, after))));
        }
        return stalls.stream().anyMatch(judge::excludes)
                || stalls.stream()
                        .anyMatch(stall -> judge.solves()
                                && !SampleRun.isMet(stall)
                                && judge.skim(stall, List.of()).impossible());
    }
}
