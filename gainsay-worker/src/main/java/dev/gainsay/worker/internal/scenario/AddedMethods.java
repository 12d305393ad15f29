package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the methods that a stub answers though only the new side's collaborator has them. One that took over some of
 * the old code's work gets no answer, since nothing says which answer does that work, unless it looks up what a method
 * that it replaced did: the two answers can then be held against each other.
 */
final class AddedMethods {
    private final SharedApi api;
    private final Map<String, Set<String>> replaced;

    /** {@code replaced} has, for each method that is newly called, those whose work it may have taken over. */
    AddedMethods(SharedApi api, Map<String, Set<String>> replaced) {
        this.api = api;
        this.replaced = replaced;
    }

    /** Of the new side's version of an interface. {@code old} is null if the old side has none. */
    List<Method> of(@Nullable Class<?> old, Class<?> next) {
        List<Method> before = old == null ? List.of() : List.of(old.getMethods());
        Set<String> known = before.stream().map(Method::getName).collect(Collectors.toSet());
        return Members.abstractMethods(next).stream()
                // What a new collaborator hands out is often what it was given, as a cache's is.
                .filter(method ->
                        old != null || method.getReturnType() == void.class || method.getReturnType() == boolean.class)
                .filter(method -> api.canName(method.getReturnType()))
                .filter(method -> known.contains(method.getName())
                        ? before.stream().anyMatch(was -> tellsOfSame(was, method, next))
                        : isAddition(method, before, next))
                .toList();
    }

    /** Whether a method that said whether something is there now gives it, or the reverse. */
    static boolean tellsOfSame(Method was, Method is, Class<?> type) {
        NameGuesses.Lookup before = NameGuesses.lookup(type, was);
        NameGuesses.Lookup now = NameGuesses.lookup(type, is);
        return before != null
                && now != null
                && before.result() != now.result()
                && was.getName().equals(is.getName())
                && parameters(was).equals(parameters(is));
    }

    private static List<String> parameters(Method method) {
        return Stream.of(method.getParameterTypes()).map(Class::getName).toList();
    }

    private boolean isAddition(Method method, List<Method> before, Class<?> type) {
        Set<String> lost = replaced.get(method.getName());
        if (lost == null) {
            return false;
        }
        NameGuesses.Lookup lookup = NameGuesses.lookup(type, method);
        return lost.isEmpty()
                || before.stream()
                        .filter(was -> lost.contains(was.getName()))
                        .flatMap(was -> Stream.ofNullable(NameGuesses.lookup(type, was)))
                        .anyMatch(was -> lookup != null
                                && (was.criteria().equals(lookup.criteria())
                                        || was.narrows(lookup)
                                        || lookup.narrows(was)));
    }
}
