package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.run.Assumption;
import dev.gainsay.prove.internal.run.Goal;
import dev.gainsay.prove.internal.run.Unseen;
import dev.gainsay.prove.internal.solve.Solver;
import dev.gainsay.prove.internal.term.TooLarge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** A proof that two versions of a method behave alike, with those of the other changed methods that it rests on. */
final class Equivalence {
    /** The part of the time that goes to a first try, in which unchanged methods are not entered. */
    private static final double HIDING_SHARE = 0.5;

    /** The part of the time left that a lemma may use, so that its caller can still be tried another way. */
    private static final double LEMMA_SHARE = 0.7;

    private static final ProofResult.Open NO_REASON = new ProofResult.Open("");

    /** One way to prove a method. It fills in a step, and gives null or else why it failed. */
    private interface Route {
        ProofResult.@Nullable Open follow(ProofStep step);
    }

    private final VersionPair versions;
    private final SharedState sharedState;
    private final Solver solver;
    private final Goal goal;
    private final Set<Lemma> failed = new HashSet<>();
    private long deadline;
    private @Nullable ProofResult conclusion;

    /** What is proved or being proved. A call of one of the latter is a shorter run, so induction covers it. */
    private Map<Lemma, ProofStep> supposed = new HashMap<>();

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
        boolean fixed = old.isConstructor() || old.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL);
        boolean overridden = !fixed
                && versions.codes.stream()
                        .anyMatch(
                                code -> code.find(owner) != null && code.isOverridden(owner, method.name, method.desc));
        Set<Unseen> overrides =
                overridden ? Set.of(new Unseen.Invocation(true, owner, method.name, method.desc, Set.of())) : Set.of();
        Lemma root = new Lemma(owner, method.name + method.desc, goal, true);
        boolean inPlace = old.key().equals(next.key());
        List<Route> routes = new ArrayList<>(byRunning(List.of(old, next), true, overrides));
        if (inPlace && isAlike(root)) {
            // A run assumes less, and that of a small method costs little.
            if (goal == Goal.OUTPUT || VersionPair.isSmall(old)) {
                routes.add(step -> byReading(root, overrides, step) == null ? null : NO_REASON);
            } else {
                routes.add(0, step -> byReading(root, overrides, step));
            }
        }
        ProofResult.Open open = firstOf(
                inPlace ? root : null,
                routes.stream()
                        .<Route>map(route -> step -> concluding(route, step))
                        .toList());
        return open != null ? open : Objects.requireNonNull(conclusion);
    }

    private ProofResult.@Nullable Open concluding(Route route, ProofStep step) {
        ProofResult.Open open = route.follow(step);
        if (open != null) {
            return open;
        }
        Map<Lemma, ProofStep> support = step.support(lemma -> Objects.requireNonNull(stepOf(lemma)));
        conclusion = step.conclude(support);
        if (conclusion instanceof ProofResult.Open objection) {
            return objection;
        }
        sharedState.proved.putAll(support);
        return null;
    }

    /** Null as soon as a route gets there, during which the lemma is supposed. Otherwise the most telling reason. */
    private ProofResult.@Nullable Open firstOf(@Nullable Lemma lemma, List<Route> routes) {
        Map<Lemma, ProofStep> before = supposed;
        ProofResult.Open reason = null;
        for (Route route : routes) {
            ProofStep step = new ProofStep();
            supposed = new HashMap<>(before);
            if (lemma != null) {
                supposed.put(lemma, step);
            }
            ProofResult.Open open;
            try {
                open = route.follow(step);
            } catch (Unmodelled e) {
                open = new ProofResult.Open("it " + e.deed() + ", which is not modelled");
            } catch (TooLarge e) {
                open = new ProofResult.Open(String.valueOf(e.getMessage()));
            }
            if (open == null) {
                return null;
            }
            reason = moreTelling(reason, open);
        }
        supposed = before;
        return reason;
    }

    /** A later route sees more, unless it had no time to. */
    private static ProofResult.Open moreTelling(ProofResult.@Nullable Open earlier, ProofResult.Open later) {
        if (earlier == null) {
            return later;
        }
        boolean unfinished = later.reason().isEmpty()
                || later.reason().matches("its time ran out|.* in the time allowed|the code is too large.*");
        return new ProofResult.Open(
                unfinished && !earlier.reason().isEmpty() ? earlier.reason() : later.reason(),
                Stream.concat(later.leads().stream(), earlier.leads().stream())
                        .distinct()
                        .toList());
    }

    /** With unchanged methods left unknown, and then with all entered. */
    private List<Route> byRunning(List<MethodBody> bodies, boolean whole, Set<Unseen> more) {
        if (!bodies.get(0).node().desc.equals(bodies.get(1).node().desc)) {
            throw new Unmodelled("has other types than its counterpart");
        }
        return List.of(
                step -> {
                    TacticSequence hiding = new TacticSequence(question(bodies, true), solver, after(HIDING_SHARE));
                    return hiding.hidesCalls() ? settle(hiding, whole, more, step) : NO_REASON;
                },
                step -> settle(new TacticSequence(question(bodies, false), solver, deadline), whole, more, step));
    }

    private long after(double share) {
        long now = System.nanoTime();
        return now + (long) ((deadline - now) * share);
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

    private boolean isAlike(Lemma lemma) {
        return versions.isAlike(versions.resolve(lemma.owner(), lemma.signature()));
    }

    /** A method that did not change needs no run: it is one more call that is not entered. */
    private ProofResult.@Nullable Open byReading(Lemma lemma, Set<Unseen> more, ProofStep step) {
        UnseenCode unseen = new UnseenCode(versions, this::checkTime);
        unseen.startAt(lemma.owner(), lemma.signature());
        step.assumptions.addAll(List.of(Assumption.ONE_THREAD, Assumption.UNSEEN, Assumption.MESSAGES));
        return around(unseen, List.of(more), lemma.whole(), step);
    }

    private ProofResult.@Nullable Open settle(TacticSequence inquiry, boolean whole, Set<Unseen> more, ProofStep step) {
        ProofResult verdict = inquiry.settle();
        if (!(verdict instanceof ProofResult.Proved proved)) {
            return (ProofResult.Open) verdict;
        }
        step.assumptions.addAll(proved.assumptions());
        for (ProofAttempt ground : inquiry.grounds) {
            UnseenCode unseen = new UnseenCode(versions, this::checkTime);
            String objection = sharedState.objection(ground, unseen);
            if (objection != null) {
                return new ProofResult.Open(objection);
            }
            step.changesMessages |= ground.changesMessages;
            step.initialised.addAll(ground.world.initialised);
            step.trustsCollaborators |= ground.world.trustsCollaborators();
            step.makesFunctions |= ground.world.handsOverLambda;
            unseen.consulted.addAll(ground.world.consulted);
            unseen.exposed.addAll(ground.world.exposed);
            step.comparesValues |= ground.world.comparesIdentity();
            Set<Unseen> ofOld = new LinkedHashSet<>(ground.runs.get(0).unseen());
            ofOld.addAll(more);
            if (!ofOld.isEmpty()) {
                unseen.consulted.addAll(versions.reorderedEnumsOf(inquiry.root().owner()));
            }
            ProofResult.Open open =
                    around(unseen, List.of(ofOld, ground.runs.get(1).unseen()), whole, step);
            if (open != null) {
                return open;
            }
        }
        return null;
    }

    /** Checks the code that was not entered, and that which shares state with any. */
    private ProofResult.@Nullable Open around(
            UnseenCode unseen, List<Set<Unseen>> bySide, boolean whole, ProofStep step) {
        BiPredicate<String, String> callee = leaning(whole, step.callees);
        String objection = unseen.objection(bySide, callee);
        Set<String> consulted = new HashSet<>();
        Set<String> exposed = new HashSet<>();
        while (objection == null
                && (!consulted.containsAll(unseen.consulted) || (whole && !exposed.containsAll(unseen.exposed)))) {
            objection = shares(unseen.consulted, consulted, false, unseen, step);
            if (objection == null && whole) {
                objection = shares(unseen.exposed, exposed, true, unseen, step);
            }
        }
        if (objection == null && unseen.reflection != null && !isWholeChangeProved(callee)) {
            objection = unseen.reflection;
        }
        if (!consulted.isEmpty()) {
            step.assumptions.add(Assumption.SAME_STATE);
        }
        step.readsExceptions |= unseen.readsExceptions || unseen.reflection != null;
        step.comparesValues |= unseen.comparesValues;
        step.capturesOutput |= unseen.capturesOutput;
        step.initialising.addAll(unseen.initialising);
        step.makesFunctions |= unseen.makesFunctions;
        return objection == null ? null : new ProofResult.Open(objection);
    }

    /** Null if all else that can change the state of some classes, or if they are exposed show it, is alike. */
    private @Nullable String shares(
            Set<String> types, Set<String> done, boolean exposed, UnseenCode unseen, ProofStep step) {
        for (String type : List.copyOf(types)) {
            checkTime();
            if (!done.add(type) || versions.collaborators.get(0).isForeign(type)) {
                continue;
            }
            String objection = sharedState.objection(type);
            if (objection != null) {
                return objection;
            }
            // Its fields may hold one under the type of any map or set.
            unseen.comparesValues |= versions.codes.get(0).mentions(type, "java/util/IdentityHashMap");
            for (Collaborators.Callee suspect : sharedState.suspects(type, exposed, this::checkTime)) {
                String cause = unseen.objectionTo(suspect, leaning(exposed, step.callees));
                if (cause != null && !leaning(exposed, step.neighbours).test(suspect.owner(), suspect.signature())) {
                    return "it shares the state of " + Code.display(type) + " with "
                            + SharedState.describe(suspect.owner(), suspect.signature()) + cause;
                }
            }
        }
        return null;
    }

    /** Reflection may lead to any method, which does no harm if all that changed are proved and it finds the same ones. */
    private boolean isWholeChangeProved(BiPredicate<String, String> equivalent) {
        return versions.wholeChange()
                .methods()
                .filter(changed ->
                        changed.stream().allMatch(method -> equivalent.test(method.owner(), method.signature())))
                .isPresent();
    }

    private void checkTime() {
        if (System.nanoTime() - deadline > 0 || Thread.currentThread().isInterrupted()) {
            throw new TooLarge("its time ran out");
        }
    }

    /** Proves a method by its owner and signature, and notes the lemma. */
    private BiPredicate<String, String> leaning(boolean whole, Set<Lemma> noted) {
        return (owner, signature) -> {
            Lemma stronger = new Lemma(owner, signature, goal, true);
            Lemma lemma = whole || supposed.containsKey(stronger) ? stronger : new Lemma(owner, signature, goal, false);
            if (stepOf(lemma) == null && !holds(lemma)) {
                return false;
            }
            noted.add(lemma);
            return true;
        };
    }

    private @Nullable ProofStep stepOf(Lemma lemma) {
        return supposed.getOrDefault(lemma, sharedState.proved.get(lemma));
    }

    private boolean holds(Lemma lemma) {
        checkTime();
        List<MethodBody> bodies = versions.reaches.stream()
                .flatMap(reach -> Stream.ofNullable(reach.resolve(lemma.owner(), lemma.signature()))
                        .flatMap(method -> reach.body(method).stream()))
                .filter(body -> !body.isJdk())
                .toList();
        if (failed.contains(lemma)
                || bodies.size() != 2
                || Reach.isInitialiser(lemma.signature())
                || bodies.get(0).is(Opcodes.ACC_STATIC) != bodies.get(1).is(Opcodes.ACC_STATIC)
                || !bodies.get(0).node().desc.equals(bodies.get(1).node().desc)) {
            return false;
        }
        long whole = deadline;
        deadline = after(LEMMA_SHARE);
        try {
            if (firstOf(lemma, byRunning(bodies, lemma.whole(), Set.of())) != null) {
                failed.add(lemma);
            }
            return !failed.contains(lemma);
        } finally {
            deadline = whole;
        }
    }
}
