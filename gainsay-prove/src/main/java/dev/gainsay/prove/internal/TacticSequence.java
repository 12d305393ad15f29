package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Event;
import dev.gainsay.prove.internal.run.Loop;
import dev.gainsay.prove.internal.run.SharedRunState;
import dev.gainsay.prove.internal.run.SymbolicRun;
import dev.gainsay.prove.internal.run.Tactic;
import dev.gainsay.prove.internal.solve.FormulaDecider;
import dev.gainsay.prove.internal.solve.Solver;
import dev.gainsay.prove.internal.term.TooLarge;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Tries one tactic after another on a question, until one settles it or the time is up. */
final class TacticSequence {
    /** The tactic that comes first, and finds out which loops and methods need more. */
    static final Tactic SHALLOW = Tactic.unrolling(2, 130);

    private static final Tactic DEEP = Tactic.unrolling(12, 1100);
    private static final Tactic DEEPEST = Tactic.unrolling(70, 1100);

    private static final int MAX_SHIFTS = 6;

    /** The attempts that a proof rests on. */
    final List<ProofAttempt> grounds = new ArrayList<>();

    private final Question question;
    private final Solver solver;
    private final long deadline;
    private final List<MethodBody> roots;
    private final List<List<@Nullable Object>> leads = new ArrayList<>();
    private final Set<String> unbounded = new HashSet<>();
    private boolean hopeless;
    private boolean looped;

    /** Whether the runs read collections or call unknown code. Deep unrolling then proves nothing, and finds no lead. */
    private boolean abstracts;

    TacticSequence(Question question, Solver solver, long deadline) {
        this.question = question;
        this.solver = solver;
        this.deadline = deadline;
        roots = question.versions().stream().map(Question.Version::body).toList();
    }

    MethodBody root() {
        return roots.get(0);
    }

    ProofResult settle() {
        if (question.compares()
                && !question.goal().asserts()
                && byIdenticalLoops() instanceof ProofResult.Proved proved) {
            return proved;
        }
        ProofResult verdict = attempt(SHALLOW, 1);
        Set<String> keys = Set.copyOf(unbounded);
        boolean deep = isOpen(verdict) && !keys.isEmpty() && isBounded();
        if (deep) {
            verdict = attempt(DEEP, 0.7);
        }
        Tactic induction = new Tactic(SHALLOW.depth(), SHALLOW.counted(), keys::contains);
        List<Tactic.Shift> shifts = List.of();
        if (isOpen(verdict) && !keys.isEmpty()) {
            verdict = attempt(induction, 0.6);
            shifts = question.compares() && !grounds.isEmpty() ? grounds.get(0).shifts() : shifts;
        }
        if (isOpen(verdict) && looped) {
            verdict = either(
                    verdict,
                    attempt(new Tactic(SHALLOW.depth(), 0, key -> Tactic.isLoop(key) || keys.contains(key)), 0.5));
        }
        for (int i = 0; i < Math.min(shifts.size(), MAX_SHIFTS) && isOpen(verdict); i++) {
            verdict = either(verdict, attempt(induction.with(shifts.get(i)), 0.2));
        }
        for (Tactic tactic : deep || abstracts ? List.<Tactic>of() : List.of(DEEP, DEEPEST)) {
            if (isOpen(verdict) && !keys.isEmpty()) {
                verdict = either(verdict, attempt(tactic, tactic.equals(DEEP) ? 0.5 : 1));
            }
        }
        if (verdict instanceof ProofResult.Open open) {
            return new ProofResult.Open(open.reason(), leads.stream().distinct().toList());
        }
        boolean assumes =
                grounds.stream().limit(1).flatMap(main -> main.runs.stream()).anyMatch(SymbolicRun::assumes);
        return verdict instanceof ProofResult.Proved
                        && assumes
                        && Stream.of(SHALLOW, DEEP, DEEPEST).noneMatch(this::hasWitness)
                ? new ProofResult.Open("no input was found that meets its assumptions")
                : verdict;
    }

    /** Most changes leave the loops as they were, and then no invariant has to be sought. */
    private @Nullable ProofResult byIdenticalLoops() {
        try {
            ProofAttempt attempt = new ProofAttempt(question, roots, new Tactic(0, 0, Tactic::isLoop), after(0.3));
            grounds.add(attempt);
            if (attempt.events(Loop.class).isEmpty()) {
                return null;
            }
            ProofResult verdict = attempt.judgeAsIdentical(new FormulaDecider(solver, after(0.3)));
            // Unrolling seldom bounds a loop over a collection or around unknown calls, and costs much.
            return verdict instanceof ProofResult.Open && abstracts(attempt) && solver.works()
                    ? attempt.judgeAsAlike(new FormulaDecider(solver, after(0.5)))
                    : verdict;
        } catch (TooLarge | Unmodelled e) {
            return null;
        }
    }

    /** Whether a run leaves any call unknown that it could have entered. */
    boolean hidesCalls() {
        try {
            return new ProofAttempt(question, roots, Tactic.unrolling(0, 1), after(0.5))
                    .runs.stream().anyMatch(SymbolicRun::hidCalls);
        } catch (TooLarge | Unmodelled e) {
            return true;
        }
    }

    /** Whether intervals alone show that a little more unrolling is enough. */
    private boolean isBounded() {
        try {
            return new ProofAttempt(question, roots, DEEP, after(0.1))
                    .unbounded()
                    .isEmpty();
        } catch (TooLarge | Unmodelled e) {
            return false;
        }
    }

    private boolean isOpen(ProofResult verdict) {
        return verdict instanceof ProofResult.Open && !hopeless;
    }

    /** The earlier reason is the more telling one. */
    private static ProofResult either(ProofResult earlier, ProofResult later) {
        return later instanceof ProofResult.Open ? earlier : later;
    }

    private boolean hasWitness(Tactic tactic) {
        try {
            return new ProofAttempt(question, roots, tactic, deadline).hasWitness(new FormulaDecider(solver, deadline));
        } catch (TooLarge | Unmodelled e) {
            return false;
        }
    }

    /** {@code share} is how much of the remaining time it may use. */
    private ProofResult attempt(Tactic tactic, double share) {
        boolean first = tactic.equals(SHALLOW);
        grounds.clear();
        try {
            looped |= first;
            ProofAttempt main = new ProofAttempt(question, roots, tactic, after(first ? 0.4 : share));
            long until = after(share);
            if (first) {
                unbounded.addAll(main.unbounded());
                abstracts = abstracts(main);
                looped = main.world.unrolled.stream().anyMatch(key -> !unbounded.contains(key));
                until = after(unbounded.isEmpty() ? looped ? 0.6 : 1 : 0.2);
            }
            ProofResult verdict = judge(main, until);
            hopeless = main.hopeless || main.stuck;
            if (verdict instanceof ProofResult.Open open) {
                leads.addAll(open.leads());
            }
            return verdict instanceof ProofResult.Proved proved ? withLemmas(proved, tactic, until) : verdict;
        } catch (TooLarge e) {
            return new ProofResult.Open(String.valueOf(e.getMessage()));
        } catch (Unmodelled e) {
            return new ProofResult.Open(roots.get(0) + " " + e.deed() + ", which is not modelled");
        }
    }

    private static boolean abstracts(ProofAttempt attempt) {
        return attempt.world.assumptions.contains(Assumption.COLLECTIONS)
                || attempt.world.assumptions.contains(Assumption.UNSEEN);
    }

    private long after(double share) {
        long now = System.nanoTime();
        return now + (long) ((deadline - now) * share);
    }

    /** Intervals come first, since they need no process. They say nothing of unknown calls, though. */
    private ProofResult judge(ProofAttempt attempt, long until) {
        grounds.add(attempt);
        if (abstracts && question.compares() && solver.works()) {
            return attempt.judge(new FormulaDecider(solver, until));
        }
        ProofResult verdict = attempt.judge(new FormulaDecider(null, until));
        boolean wanting = verdict instanceof ProofResult.Open
                || (verdict instanceof ProofResult.Proved proved && attempt.isWorthMore(proved));
        if (!wanting || !solver.works()) {
            return verdict;
        }
        try {
            return either(verdict, attempt, new FormulaDecider(solver, until));
        } catch (TooLarge e) {
            return verdict;
        }
    }

    private static ProofResult either(ProofResult unaided, ProofAttempt attempt, FormulaDecider judge) {
        ProofResult solved = attempt.judge(judge);
        return solved instanceof ProofResult.Open && unaided instanceof ProofResult.Proved ? unaided : solved;
    }

    /** Proves each recursive method that was not entered, on the supposition that its own calls are right. */
    private ProofResult withLemmas(ProofResult.Proved proved, Tactic tactic, long until) {
        Set<Assumption> assumptions = EnumSet.copyOf(proved.assumptions());
        Set<List<MethodBody>> done = new HashSet<>();
        Question general = new Question(question.versions(), question.goal(), Map.of());
        for (int i = 0; i < grounds.size(); i++) {
            for (Event.Call call : grounds.get(i).events(Event.Call.class)) {
                List<MethodBody> entries = counterparts(call.callee());
                if (!done.add(entries)) {
                    continue;
                }
                ProofAttempt lemma = new ProofAttempt(general, entries, tactic, until);
                ProofResult verdict = judge(lemma, until);
                if (verdict instanceof ProofResult.Open open) {
                    return new ProofResult.Open(open.reason());
                }
                assumptions.addAll(
                        verdict instanceof ProofResult.Proved its ? its.assumptions() : lemma.world.assumed());
                if (!lemma.runs.stream().allMatch(run -> run.isPure() && !(question.compares() && run.assumes()))) {
                    return new ProofResult.Open(
                            call.callee() + " is recursive, and changes objects or has assumptions");
                }
            }
        }
        // One attempt may make the boxes that another compares.
        SharedRunState.requireNoIdentities(
                grounds.stream().map(ground -> ground.world).toList());
        return new ProofResult.Proved(assumptions, proved.ends());
    }

    private List<MethodBody> counterparts(MethodBody callee) {
        if (roots.contains(callee)) {
            if (roots.stream().map(root -> root.inputs()).distinct().count() > 1) {
                throw new Unmodelled("is recursive, and has another receiver than its counterpart");
            }
            return roots;
        }
        List<MethodBody> found = question.versions().stream()
                .map(version -> version.code().method(callee.owner(), callee.node().name, callee.node().desc))
                .toList();
        if (found.stream()
                .anyMatch(body -> !body.key().equals(callee.key())
                        || roots.contains(body)
                        || body.is(Opcodes.ACC_STATIC) != callee.is(Opcodes.ACC_STATIC))) {
            throw new Unmodelled("calls the recursive " + callee + " in one version only");
        }
        return found;
    }
}
