package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.prove.internal.run.Unseen;
import dev.gainsay.prove.internal.solve.Solver;
import dev.gainsay.prove.internal.term.TooLarge;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** A proof that two versions of a method behave alike, with those of the other changed methods that it rests on. */
final class Equivalence {
    /** The part of the time that goes to a first try, in which unchanged methods are not entered. */
    private static final double HIDING_SHARE = 0.4;

    /**
     * That a method is alike in both versions.
     *
     * @param whole whether the objects that it leaves must have the same methods too, and not only the same state
     */
    private record Lemma(String owner, String signature, boolean whole) {}

    private final VersionPair versions;
    private final SharedState sharedState;
    private final Solver solver;
    private final Goal goal;
    private final long deadline;
    private final Set<Lemma> failed = new HashSet<>();

    /** What is proved or being proved. A call of one of the latter is a shorter run, so induction covers it. */
    private Set<Lemma> supposed = new HashSet<>();

    /** What each proof so far assumes. */
    private final Map<Lemma, Set<Assumption>> assumed = new HashMap<>();

    /** The lemmas that the present try has leaned on, each with whether it is called. */
    private final Map<Lemma, Boolean> leanedOn = new HashMap<>();

    private Leeway leeway = new Leeway();

    Equivalence(SharedState sharedState, Solver solver, Goal goal, long deadline) {
        versions = sharedState.versions;
        this.sharedState = sharedState;
        this.solver = solver;
        this.goal = goal;
        this.deadline = deadline;
    }

    /** {@code owner} is the class on which the method is called. A search calls it on the subclasses too. */
    ProofResult prove(String owner, MethodBody old, MethodBody next) {
        MethodNode method = old.node();
        Lemma root = new Lemma(owner, method.name + method.desc, true);
        if (method.name.equals(next.node().name) && old.owner().equals(next.owner())) {
            supposed.add(root);
        }
        boolean fixed = old.isConstructor() || old.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL);
        boolean overridden = !fixed
                && versions.codes.stream()
                        .anyMatch(
                                code -> code.find(owner) != null && code.isOverridden(owner, method.name, method.desc));
        Set<Unseen> overrides =
                overridden ? Set.of(new Unseen.Invocation(true, owner, method.name, method.desc, Set.of())) : Set.of();
        return prove(List.of(old, next), inquiry -> {
            leanedOn.clear();
            leeway = new Leeway();
            return withinLeeway(root, settle(inquiry, true, overrides));
        });
    }

    private ProofResult withinLeeway(Lemma root, ProofResult verdict) {
        if (!(verdict instanceof ProofResult.Proved proved)) {
            return verdict;
        }
        assumed.put(root, proved.assumptions());
        leanedOn.forEach((lemma, called) -> leeway.leanOn(assumed.getOrDefault(lemma, Set.of()), called));
        String objection = leeway.objection(proved.assumptions());
        return objection == null ? proved : new ProofResult.Open(objection);
    }

    private ProofResult prove(List<MethodBody> bodies, Function<Inquiry, ProofResult> settle) {
        if (!bodies.get(0).node().desc.equals(bodies.get(1).node().desc)) {
            throw new Unmodelled("has other types than its counterpart");
        }
        long now = System.nanoTime();
        Inquiry hiding = new Inquiry(question(bodies, true), solver, now + (long) ((deadline - now) * HIDING_SHARE));
        if (hiding.hidesCalls()) {
            Set<Lemma> before = new HashSet<>(supposed);
            ProofResult first = settle.apply(hiding);
            if (first instanceof ProofResult.Proved) {
                return first;
            }
            supposed = before;
        }
        return settle.apply(new Inquiry(question(bodies, false), solver, deadline));
    }

    private Question question(List<MethodBody> bodies, boolean hiding) {
        return new Question(
                IntStream.of(0, 1)
                        .mapToObj(side -> new Question.Version(
                                versions.codes.get(side), bodies.get(side), versions.abstraction(side, hiding)))
                        .toList(),
                goal,
                Map.of());
    }

    private ProofResult settle(Inquiry inquiry, boolean whole, Set<Unseen> more) {
        ProofResult verdict = inquiry.settle();
        if (!(verdict instanceof ProofResult.Proved proved)) {
            return verdict;
        }
        Set<Assumption> assumptions = EnumSet.copyOf(proved.assumptions());
        for (ProofAttempt ground : inquiry.grounds) {
            String objection = objection(ground, whole, more, assumptions);
            if (objection != null) {
                return new ProofResult.Open(objection);
            }
        }
        return new ProofResult.Proved(assumptions, true);
    }

    private @Nullable String objection(
            ProofAttempt ground, boolean whole, Set<Unseen> more, Set<Assumption> assumptions) {
        UnseenCode unseen = new UnseenCode(versions);
        List<Set<Unseen>> bySide = ground.runs.stream()
                .<Set<Unseen>>map(run -> new LinkedHashSet<>(run.unseen()))
                .toList();
        bySide.get(0).addAll(more);
        String objection = sharedState.objection(ground);
        if (objection == null) {
            objection = unseen.objection(
                    bySide, (owner, signature) -> holds(new Lemma(owner, signature, whole), true, assumptions));
        }
        if (objection != null) {
            return objection;
        }
        leeway.note(ground, unseen);
        unseen.consulted.addAll(ground.world.consulted);
        unseen.exposed.addAll(ground.world.exposed);
        if (!unseen.consulted.isEmpty()) {
            assumptions.add(Assumption.SAME_STATE);
        }
        objection = sharedState.objection(
                unseen.consulted,
                Set.of(),
                (owner, signature) -> holds(new Lemma(owner, signature, false), false, assumptions));
        return objection != null || !whole
                ? objection
                : sharedState.objection(
                        Set.of(),
                        unseen.exposed,
                        (owner, signature) -> holds(new Lemma(owner, signature, true), false, assumptions));
    }

    private boolean holds(Lemma wanted, boolean called, Set<Assumption> assumptions) {
        Lemma stronger = new Lemma(wanted.owner, wanted.signature, true);
        Lemma lemma = supposed.contains(stronger) ? stronger : wanted;
        leanedOn.merge(lemma, called, Boolean::logicalOr);
        if (supposed.contains(lemma)) {
            return true;
        } else if (failed.contains(lemma)) {
            return false;
        }
        supposed.add(lemma);
        try {
            List<MethodBody> bodies = versions.reaches.stream()
                    .flatMap(reach -> Stream.ofNullable(reach.resolve(lemma.owner, lemma.signature))
                            .flatMap(method -> reach.body(method).stream()))
                    .filter(body -> !body.isJdk())
                    .toList();
            if (bodies.size() == 2
                    && bodies.get(0).is(Opcodes.ACC_STATIC) == bodies.get(1).is(Opcodes.ACC_STATIC)
                    && prove(bodies, inquiry -> settle(inquiry, lemma.whole, Set.of()))
                            instanceof ProofResult.Proved proved) {
                assumed.put(lemma, proved.assumptions());
                assumptions.addAll(proved.assumptions());
                return true;
            }
        } catch (Unmodelled | TooLarge e) {
            // It is then one more method that was not proved, which is what the caller reports.
        }
        failed.add(lemma);
        return false;
    }
}
