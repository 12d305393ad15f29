package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The methods that are the same in both versions with all that they can run, and look at nothing but code. What one
 * walk finds out serves the next, since the methods of a class mostly lead to the same code.
 */
final class UnchangedCode {
    private record Twins(MethodInfo old, MethodInfo next) {}

    private final VersionPair versions;
    private final boolean withGiven;

    /** By the key of a method. */
    private final Map<String, Boolean> unchanged = new HashMap<>();

    /** {@code withGiven} says whether the code counts that a method reaches through objects which it did not make. */
    UnchangedCode(VersionPair versions, boolean withGiven) {
        this.versions = versions;
        this.withGiven = withGiven;
    }

    /** {@code clock} throws once the time is up. */
    boolean has(String owner, String signature, Runnable clock) {
        List<MethodInfo> both = versions.resolve(owner, signature);
        if (both.size() < 2) {
            return both.isEmpty();
        }
        String start = both.get(0).key();
        Map<String, String> callers = new HashMap<>(Map.of(start, start));
        Deque<Twins> open = new ArrayDeque<>(List.of(new Twins(both.get(0), both.get(1))));
        if (!start.equals(both.get(1).key())) {
            return false;
        }
        while (!open.isEmpty()) {
            clock.run();
            Twins method = open.remove();
            Boolean known = unchanged.get(method.old.key());
            if (callers.size() > Reach.MAX_METHODS) {
                return false;
            } else if (known == null ? !follow(method, callers, open) : !known) {
                for (String key = method.old.key();
                        !key.equals(start);
                        key = Objects.requireNonNull(callers.get(key))) {
                    unchanged.put(key, false);
                }
                unchanged.put(start, false);
                return false;
            }
        }
        callers.keySet().forEach(key -> unchanged.put(key, true));
        return true;
    }

    /** Adds what a method leads to, unless it changed or leads to other methods than it did. */
    private boolean follow(Twins method, Map<String, String> callers, Deque<Twins> open) {
        if (!versions.programs.isAlike(method.old, method.next)
                || method.next.uses().stream().anyMatch(versions::looksBeyondCode)) {
            return false;
        }
        Map<String, MethodInfo> before = successors(0, method.old);
        Map<String, MethodInfo> after = successors(1, method.next);
        if (!before.keySet().equals(after.keySet())) {
            return false;
        }
        before.forEach((key, old) -> {
            if (callers.putIfAbsent(key, method.old.key()) == null) {
                open.add(new Twins(old, Objects.requireNonNull(after.get(key))));
            }
        });
        return true;
    }

    private Map<String, MethodInfo> successors(int side, MethodInfo method) {
        Collaborators collaborators = versions.collaborators.get(side);
        return Stream.concat(
                        versions.reaches.get(side).named(method, name -> !collaborators.isForeign(name)),
                        withGiven ? collaborators.withWriters(method) : Stream.empty())
                .collect(Collectors.toMap(MethodInfo::key, each -> each, (first, again) -> first));
    }
}
