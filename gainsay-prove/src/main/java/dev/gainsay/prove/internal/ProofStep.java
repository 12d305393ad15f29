package dev.gainsay.prove.internal;

import dev.gainsay.prove.internal.run.Assumption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The proof of one method, apart from the lemmas that it leans on.
 *
 * <p>A method is proved alike though its messages differ. That is no ground for a caller that returns the message of
 * what it catches. The same goes for the order of a hash table, for which of two equal strings is handed over, and for
 * what happens when a function changes the collection that it is applied to. So a step notes what its code could tell,
 * and {@link #conclude} holds that against what the others let differ.
 */
final class ProofStep {
    final Set<Assumption> assumptions = EnumSet.of(Assumption.RESOURCES);

    /** The changed methods that its calls may lead to. */
    final Set<Lemma> callees = new HashSet<>();

    /** The methods with which it shares state. */
    final Set<Lemma> neighbours = new HashSet<>();

    /** The classes whose constants it takes to be set, and those whose initialisers may call a changed method. */
    final Set<String> initialised = new HashSet<>();

    final Set<String> initialising = new HashSet<>();

    boolean changesMessages;
    boolean readsExceptions;
    boolean comparesValues;
    boolean trustsCollaborators;
    boolean makesFunctions;
    boolean capturesOutput;

    /** All the lemmas that it rests on, at any depth, with their steps. */
    Map<Lemma, ProofStep> support(Function<Lemma, ProofStep> steps) {
        Map<Lemma, ProofStep> support = new HashMap<>();
        Deque<ProofStep> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            ProofStep step = open.remove();
            for (Lemma lemma : Stream.concat(step.callees.stream(), step.neighbours.stream())
                    .toList()) {
                ProofStep its = steps.apply(lemma);
                if (support.put(lemma, its) == null) {
                    open.add(its);
                }
            }
        }
        return support;
    }

    /** A proof, unless some code could tell what a step lets differ. */
    ProofResult conclude(Map<Lemma, ProofStep> support) {
        List<ProofStep> all =
                Stream.concat(Stream.of(this), support.values().stream()).toList();
        Set<Assumption> assumed = EnumSet.noneOf(Assumption.class);
        all.forEach(step -> assumed.addAll(step.assumptions));
        boolean otherMessages = all.stream().anyMatch(step -> !step.callees.isEmpty())
                && all.stream().anyMatch(step -> step.changesMessages);
        if (support.values().stream().anyMatch(step -> step.assumptions.contains(Assumption.HASH_ORDER))) {
            return new ProofResult.Open("it rests on a changed method that may leave a hash table in another order");
        } else if (support.values().stream()
                .flatMap(step -> step.initialised.stream())
                .anyMatch(type -> all.stream().anyMatch(step -> step.initialising.contains(type)))) {
            return new ProofResult.Open(
                    "a static initialiser calls a changed method, which may find a constant not yet set");
        } else if (otherMessages && all.stream().anyMatch(step -> step.readsExceptions)) {
            return new ProofResult.Open("it may read the message of an exception that a changed method throws");
        } else if (assumed.contains(Assumption.PRINTING) && all.stream().anyMatch(step -> step.capturesOutput)) {
            return new ProofResult.Open("its calls may lead to code that captures what is printed");
        } else if (assumed.contains(Assumption.VALUES) && all.stream().anyMatch(step -> step.comparesValues)) {
            return new ProofResult.Open("its calls may lead to code that compares strings or boxes with ==");
        } else if (support.values().stream()
                .anyMatch(callee -> callee.trustsCollaborators
                        && all.stream().anyMatch(step -> step.makesFunctions && !step.equals(callee)))) {
            return new ProofResult.Open(
                    "it may hand a function that changes a collection to a changed method that goes through it");
        }
        return new ProofResult.Proved(assumed, true);
    }
}
