package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What reflection cannot tell a worker, because it takes a look at every class. Names are binary.
 *
 * @param suppliers for a type, the classes with a constructor, method or field that yields one
 * @param wideFactories for a class, the methods that make one and are declared with a wider type, each after its
 *     class and a {@code #}
 * @param called for an interface, the methods that the code calls on it, each by name and by name and descriptor
 * @param tested for a top-level class, the types that its changed methods catch or test for
 * @param named the same for the classes that they cast to or mention as constants
 * @param discarded the methods whose results changed code throws away, each after its type and a {@code #}
 * @param replaced by the name of a method that changed code has begun to call, the names of those whose work
 *     it may have taken over
 * @param members what became of the old side's members
 * @param examined the types whose own code is under examination
 * @param roles what the user says of collaborators' methods
 */
public record TypeIndex(
        Map<String, List<String>> suppliers,
        Map<String, Set<String>> wideFactories,
        Map<String, Set<String>> called,
        Set<String> examined,
        Map<String, Set<String>> tested,
        Map<String, Set<String>> named,
        Set<String> discarded,
        Map<String, Set<String>> replaced,
        FieldWrites writes,
        MemberMap members,
        CallRoles roles)
        implements Serializable {
    /** The types that changed code in or around a class catches or tests for. */
    public Set<String> testedIn(Class<?> type) {
        return tested.getOrDefault(topLevel(type.getName()), Set.of());
    }

    /** The types that changed code in or around a class casts to, or mentions as constants. */
    public Set<String> namedIn(Class<?> type) {
        return named.getOrDefault(topLevel(type.getName()), Set.of());
    }

    /** The names of the methods that changed code now calls in the place of one, and of those in whose place it calls it. */
    public Set<String> swappedWith(String name) {
        Set<String> others = new HashSet<>(replaced.getOrDefault(name, Set.of()));
        replaced.forEach((gained, lost) -> {
            if (lost.contains(name)) {
                others.add(gained);
            }
        });
        return others;
    }

    public static String topLevel(String name) {
        int nested = name.indexOf('$');
        return nested < 0 ? name : name.substring(0, nested);
    }
}
