package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What reflection cannot tell a worker, because it takes a look at every class. Names are binary.
 *
 * @param suppliers for a type, the classes with a constructor, method or field that yields one
 * @param called for an interface, the names of the methods that the code calls on it
 * @param tested for a top-level class, the types that its changed methods catch or test for
 * @param discarded the methods whose results changed code throws away, each after its type and a {@code #}
 * @param examined the interfaces whose own code is under examination
 */
public record TypeIndex(
        Map<String, List<String>> suppliers,
        Map<String, Set<String>> called,
        Set<String> examined,
        Map<String, Set<String>> tested,
        Set<String> discarded)
        implements Serializable {
    /** The types that changed code in or around a class catches or tests for. */
    public Set<String> testedIn(Class<?> type) {
        return tested.getOrDefault(topLevel(type.getName()), Set.of());
    }

    public static String topLevel(String name) {
        return name.replaceFirst("\\$.*", "");
    }
}
