package dev.gainsay.prove.internal;

import dev.gainsay.prove.internal.code.Body;
import dev.gainsay.prove.internal.code.Unmodelled;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Event;
import dev.gainsay.prove.internal.run.Run;
import dev.gainsay.prove.internal.run.Tactic;
import dev.gainsay.prove.internal.run.World;
import dev.gainsay.prove.internal.solve.Judge;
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
final class Inquiry {
    /** The tactic that comes first, and finds out which loops and methods need more. */
    static final Tactic SHALLOW = Tactic.unrolling(2, 130);

    private static final Tactic DEEP = Tactic.unrolling(12, 1100);
    private static final Tactic DEEPEST = Tactic.unrolling(70, 1100);

    private static final int MAX_SHIFTS = 6;

    /** The attempts that a proof rests on. */
    final List<Attempt> grounds = new ArrayList<>();

    private final Question question;
    private final Solver solver;
    private final long deadline;
    private final List<Body> roots;
    private final List<List<@Nullable Object>> leads = new ArrayList<>();
    private final Set<String> unbounded = new HashSet<>();
    private boolean hopeless;
    private boolean looped;

    Inquiry(Question question, Solver solver, long deadline) {
        this.question = question;
        this.solver = solver;
        this.deadline = deadline;
        roots = question.versions().stream().map(Question.Version::body).toList();
    }

    Verdict settle() {
        Verdict verdict = attempt(SHALLOW, 1);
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
        for (Tactic tactic : deep ? List.<Tactic>of() : List.of(DEEP, DEEPEST)) {
            if (isOpen(verdict) && !keys.isEmpty()) {
                verdict = either(verdict, attempt(tactic, tactic.equals(DEEP) ? 0.5 : 1));
            }
        }
        if (verdict instanceof Verdict.Open open) {
            return new Verdict.Open(open.reason(), leads.stream().distinct().toList());
        }
        boolean assumes =
                grounds.stream().limit(1).flatMap(main -> main.runs.stream()).anyMatch(Run::assumes);
        return verdict instanceof Verdict.Proved
                        && assumes
                        && Stream.of(SHALLOW, DEEP, DEEPEST).noneMatch(this::hasWitness)
                ? new Verdict.Open("no input was found that meets its assumptions")
                : verdict;
    }

    /** Whether intervals alone show that a little more unrolling is enough. */
    private boolean isBounded() {
        try {
            return new Attempt(question, roots, DEEP, after(0.1)).unbounded().isEmpty();
        } catch (TooLarge | Unmodelled e) {
            return false;
        }
    }

    private boolean isOpen(Verdict verdict) {
        return verdict instanceof Verdict.Open && !hopeless;
    }

    /** The earlier reason is the more telling one. */
    private static Verdict either(Verdict earlier, Verdict later) {
        return later instanceof Verdict.Open ? earlier : later;
    }

    private boolean hasWitness(Tactic tactic) {
        try {
            return new Attempt(question, roots, tactic, deadline).hasWitness(new Judge(solver, deadline));
        } catch (TooLarge | Unmodelled e) {
            return false;
        }
    }

    /** Takes the share of the remaining time that it may use. */
    private Verdict attempt(Tactic tactic, double share) {
        boolean first = tactic.equals(SHALLOW);
        grounds.clear();
        try {
            looped |= first;
            Attempt main = new Attempt(question, roots, tactic, after(first ? 0.4 : share));
            long until = after(share);
            if (first) {
                unbounded.addAll(main.unbounded());
                looped = main.world.unrolled.stream().anyMatch(key -> !unbounded.contains(key));
                until = after(unbounded.isEmpty() ? looped ? 0.6 : 1 : 0.2);
            }
            Verdict verdict = judge(main, until);
            hopeless = main.hopeless || main.stuck;
            if (verdict instanceof Verdict.Open open) {
                leads.addAll(open.leads());
            }
            return verdict instanceof Verdict.Proved proved ? withLemmas(proved, tactic, until) : verdict;
        } catch (TooLarge e) {
            return new Verdict.Open(String.valueOf(e.getMessage()));
        } catch (Unmodelled e) {
            return new Verdict.Open(roots.get(0) + " " + e.deed() + ", which is not modelled");
        }
    }

    private long after(double share) {
        long now = System.nanoTime();
        return now + (long) ((deadline - now) * share);
    }

    /** Intervals come first, since they need no process. */
    private Verdict judge(Attempt attempt, long until) {
        grounds.add(attempt);
        Verdict verdict = attempt.judge(new Judge(null, until));
        boolean wanting = verdict instanceof Verdict.Open
                || (verdict instanceof Verdict.Proved proved && attempt.isWorthMore(proved));
        if (!wanting || !solver.works()) {
            return verdict;
        }
        try {
            return either(verdict, attempt, new Judge(solver, until));
        } catch (TooLarge e) {
            return verdict;
        }
    }

    private static Verdict either(Verdict unaided, Attempt attempt, Judge judge) {
        Verdict solved = attempt.judge(judge);
        return solved instanceof Verdict.Open && unaided instanceof Verdict.Proved ? unaided : solved;
    }

    /** Proves each recursive method that was not entered, on the supposition that its own calls are right. */
    private Verdict withLemmas(Verdict.Proved proved, Tactic tactic, long until) {
        Set<Assumption> assumptions = EnumSet.copyOf(proved.assumptions());
        Set<List<Body>> done = new HashSet<>();
        Question general = new Question(question.versions(), question.goal(), Map.of());
        for (int i = 0; i < grounds.size(); i++) {
            for (Event.Call call : grounds.get(i).events(Event.Call.class)) {
                List<Body> entries = counterparts(call.callee());
                if (!done.add(entries)) {
                    continue;
                }
                Attempt lemma = new Attempt(general, entries, tactic, until);
                Verdict verdict = judge(lemma, until);
                if (verdict instanceof Verdict.Open open) {
                    return new Verdict.Open(open.reason());
                } else if (!lemma.runs.stream()
                        .allMatch(run -> run.isPure() && !(question.compares() && run.assumes()))) {
                    return new Verdict.Open(call.callee() + " is recursive, and changes objects or has assumptions");
                }
                assumptions.addAll(lemma.world.assumptions);
            }
        }
        // One attempt may make the boxes that another compares.
        World.requireNoIdentities(grounds.stream().map(ground -> ground.world).toList());
        return new Verdict.Proved(assumptions, proved.ends());
    }

    private List<Body> counterparts(Body callee) {
        if (roots.contains(callee)) {
            if (roots.stream().map(root -> root.inputs()).distinct().count() > 1) {
                throw new Unmodelled("is recursive, and has another receiver than its counterpart");
            }
            return roots;
        }
        List<Body> found = question.versions().stream()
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
