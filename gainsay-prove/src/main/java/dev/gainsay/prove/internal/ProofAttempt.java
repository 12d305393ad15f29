package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.prove.internal.loop.Induction;
import dev.gainsay.prove.internal.range.IntervalState;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Event;
import dev.gainsay.prove.internal.run.Loop;
import dev.gainsay.prove.internal.run.Machine;
import dev.gainsay.prove.internal.run.RunDifference;
import dev.gainsay.prove.internal.run.SharedRunState;
import dev.gainsay.prove.internal.run.SymbolicInputs;
import dev.gainsay.prove.internal.run.SymbolicRun;
import dev.gainsay.prove.internal.run.Tactic;
import dev.gainsay.prove.internal.solve.FormulaDecider;
import dev.gainsay.prove.internal.solve.Satisfiability;
import dev.gainsay.prove.internal.term.SampleRun;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import dev.gainsay.prove.internal.term.TooLarge;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One symbolic run of each method of a question, and the one gate that a proof has to pass. */
final class ProofAttempt {

    /** Something that no input may bring about, and what to say if one might. */
    private record Danger(Term condition, String reason) {}

    final SharedRunState world;
    final List<SymbolicRun> runs = new ArrayList<>();

    /** Whether the model itself goes wrong for some input, so that no other tactic can prove anything. */
    boolean hopeless;

    /** Whether something unmodelled may be reached, so that other tactics can only find leads. */
    boolean stuck;

    /** Whether, once they are proved alike, the two may still write other messages into their exceptions. */
    boolean changesMessages;

    private final Question question;
    private final Terms terms;
    private final boolean exact;
    private final Term contrast;

    /** Runs the methods of {@code entries}: the question itself, or one about a recursive method that it calls. */
    ProofAttempt(Question question, List<MethodBody> entries, Tactic tactic, long deadline) {
        this.question = question;
        world = new SharedRunState(question.versions().get(0).code(), deadline);
        terms = world.terms;
        BiFunction<Integer, @Nullable SymbolicRun, SymbolicRun> run = (side, model) -> {
            Question.Version version = question.versions().get(side);
            return new Machine(world, version.code(), question.goal(), tactic, version.body())
                    .abstracting(version.abstraction())
                    .following(model)
                    .run(entries.get(side), question.limits());
        };
        IntStream.range(0, entries.size()).forEach(side -> runs.add(run.apply(side, null)));
        if (tactic.shift() instanceof Tactic.Unfold first) {
            IntStream.of(first.side(), 1 - first.side())
                    .forEach(side -> runs.set(side, run.apply(side, runs.get(1 - side))));
        }
        contrast = question.compares()
                ? RunDifference.of(runs.get(0), runs.get(1), RunDifference.Aspect.BEHAVIOUR)
                : terms.of(false);
        exact = events(Loop.class).isEmpty() && events(Event.Call.class).isEmpty();
        SharedRunState.requireNoIdentities(List.of(world));
    }

    /** The ways in which one of two versions could be a step ahead of the other. */
    List<Tactic.Shift> shifts() {
        return Stream.<Tactic.Shift>concat(
                        events(Event.Call.class).isEmpty()
                                ? Stream.empty()
                                : Stream.of(new Tactic.Unfold(0), new Tactic.Unfold(1)),
                        events(Loop.class).stream().map(loop -> new Tactic.Peel(loop.body(), loop.header())))
                .distinct()
                .toList();
    }

    <E extends Event> List<E> events(Class<E> kind) {
        return runs.stream().flatMap(run -> run.events(kind).stream()).toList();
    }

    /** The loops and recursive methods that went past their limits. */
    Set<String> unbounded() {
        return events(Event.Gap.class).stream()
                .map(Event.Gap::bound)
                .filter(key -> !key.isEmpty())
                .collect(Collectors.toSet());
    }

    /** A verdict that still depends on the recursive methods that were not entered. */
    ProofResult judge(FormulaDecider judge) {
        boolean loops = !events(Loop.class).isEmpty();
        ProofResult best = null;
        for (Induction.Effort effort : question.compares() && loops
                ? List.of(Induction.Effort.ALIKE, Induction.Effort.IN_STEP, Induction.Effort.APART)
                : List.of(Induction.Effort.APART)) {
            Induction induction = new Induction(terms, judge, runs, effort);
            String obstacle = question.compares() ? induction.obstacle() : null;
            ProofResult verdict = obstacle != null ? new ProofResult.Open(obstacle) : judge(judge, induction);
            if (!(verdict instanceof ProofResult.Open)) {
                return verdict;
            }
            best = best == null || (obstacle == null && effort != Induction.Effort.APART) ? verdict : best;
        }
        return Objects.requireNonNull(best);
    }

    /** A verdict for which the loops of both versions have to be the same, term for term. */
    ProofResult judgeAsIdentical(FormulaDecider judge) {
        Induction induction = new Induction(terms, judge, runs, Induction.Effort.IDENTICAL);
        return induction.isInStep() ? judge(judge, induction) : new ProofResult.Open("its loops differ");
    }

    /** A verdict for which the loops of both versions have to keep step, with equal variables. */
    ProofResult judgeAsAlike(FormulaDecider judge) {
        Induction induction = new Induction(terms, judge, runs, Induction.Effort.ALIKE);
        String obstacle = induction.obstacle();
        return obstacle == null ? judge(judge, induction) : new ProofResult.Open(obstacle);
    }

    private ProofResult judge(FormulaDecider judge, Induction induction) {
        List<Danger> wrongs = new ArrayList<>();
        List<Danger> gaps = new ArrayList<>();
        List<Danger> bounds = new ArrayList<>();
        for (SymbolicRun run : runs) {
            List<Term> reaching = induction.reaching(run);
            for (int i = 0; i < reaching.size(); i++) {
                if (run.events().get(i) instanceof Event.Claim claim) {
                    wrongs.add(new Danger(reaching.get(i), claim.what() + " was not proved"));
                } else if (run.events().get(i) instanceof Event.Gap gap) {
                    (gap.bound().isEmpty() ? gaps : bounds).add(new Danger(reaching.get(i), gap.reason()));
                }
            }
        }
        Term afterwards = induction.afterwards();
        wrongs.add(new Danger(terms.and(contrast, afterwards), "the two were not shown to give the same outcome"));
        if (question.compares()) {
            wrongs.add(new Danger(
                    terms.and(
                            terms.or(
                                    runs.get(0).outruns(runs.get(1)),
                                    runs.get(1).outruns(runs.get(0))),
                            afterwards),
                    "the two were not shown to make the same recursive calls"));
        }
        ProofResult.Open open = firstOpen(judge, induction, wrongs, true);
        if (open == null || !hopeless) {
            ProofResult.Open gap = firstOpen(judge, induction, gaps, false);
            stuck = gap != null && exact && judge.solves();
            open = gap == null ? open : new ProofResult.Open(gap.reason(), open == null ? List.of() : open.leads());
        }
        open = open != null ? open : firstOpen(judge, induction, bounds, false);
        if (open != null) {
            return open;
        } else if (question.goal().asserts() && isNever(judge, induction.rewrite(terms.and(returns(), afterwards)))) {
            return new ProofResult.Vacuous();
        }
        changesMessages = question.compares()
                && world.writesMessages
                && mayDiffer(RunDifference.Aspect.MESSAGES, judge, induction);
        Set<Assumption> assumed = EnumSet.copyOf(world.assumed());
        if (world.leavesHashTables && mayDiffer(RunDifference.Aspect.HASH_ORDER, judge, induction)) {
            assumed.add(Assumption.HASH_ORDER);
        }
        return new ProofResult.Proved(
                assumed, question.compares() || (events(Event.Call.class).isEmpty() && ends(induction)));
    }

    private boolean mayDiffer(RunDifference.Aspect aspect, FormulaDecider judge, Induction induction) {
        Term other = RunDifference.of(runs.get(0), runs.get(1), aspect);
        return !judge.skim(induction.rewrite(terms.and(other, induction.afterwards())), List.of())
                .impossible();
    }

    static boolean isNever(FormulaDecider judge, Term condition) {
        return !SampleRun.isMet(condition)
                && (IntervalState.given(condition, Map.of()).isEmpty()
                        || judge.skim(condition, List.of()).impossible());
    }

    private static boolean ends(Induction induction) {
        try {
            return induction.obstacle() == null;
        } catch (TooLarge e) {
            return false;
        }
    }

    /** Null if none of the dangers is possible. */
    private ProofResult.@Nullable Open firstOpen(
            FormulaDecider judge, Induction induction, List<Danger> dangers, boolean wrong) {
        Map<Term, String> open = new LinkedHashMap<>();
        for (Danger danger : dangers) {
            Term condition = induction.rewrite(danger.condition);
            if (judge.solves() ? !condition.isFalse() : !judge.excludes(condition)) {
                open.putIfAbsent(condition, danger.reason);
                if (!judge.solves()) {
                    break;
                }
            }
        }
        Term any = terms.any(open.keySet());
        SymbolicInputs inputs = runs.get(0).inputs();
        Satisfiability answer = judge.decide(
                any,
                Stream.concat(
                                open.keySet().stream(),
                                wrong && judge.solves() && !open.isEmpty() ? inputs.asked().stream() : Stream.empty())
                        .toList());
        if (answer.impossible()) {
            return null;
        } else if (!answer.hasModel()) {
            String first = open.values().iterator().next();
            return new ProofResult.Open(judge.solves() && wrong ? first + " in the time allowed" : first);
        }
        Term met = open.keySet().stream()
                .filter(condition -> answer.value(condition) == 1)
                .findFirst()
                .orElseThrow();
        hopeless |= wrong && exact && answer.kind() == Satisfiability.Kind.POSSIBLE;
        List<List<@Nullable Object>> leads = !wrong
                ? List.of()
                : inputs.isModest(answer) ? List.of(inputs.read(answer)) : inputs.meeting(any, judge);
        return new ProofResult.Open(Objects.requireNonNull(open.get(met)), leads);
    }

    /** Whether the solver could add to a proof: that the method ends, or that nothing is in scope. */
    boolean isWorthMore(ProofResult.Proved proved) {
        return changesMessages
                || proved.assumptions().contains(Assumption.HASH_ORDER)
                || (!proved.ends() && events(Event.Call.class).isEmpty())
                || (question.goal().asserts() && !SampleRun.isMet(returns()));
    }

    private Term returns() {
        return terms.all(runs.stream().map(SymbolicRun::returns).toList());
    }

    /** Whether some input is sure to meet every assumption and be accepted. */
    boolean hasWitness(FormulaDecider judge) {
        return exact
                && (SampleRun.isMet(returns())
                        || judge.decide(returns(), List.of()).kind() == Satisfiability.Kind.POSSIBLE);
    }
}
