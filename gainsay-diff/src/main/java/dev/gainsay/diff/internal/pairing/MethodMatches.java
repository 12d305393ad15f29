package dev.gainsay.diff.internal.pairing;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.Declarations.Declaration;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.pairing.BestMatches.Match;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Guesses which added method replaced which removed one, by their bodies, their callers and their signatures. */
final class MethodMatches implements Opcodes {
    /** How alike bodies must be, the less the more else speaks for a pair. */
    private static final double IF_CALLERS_SWITCHED = 0.4;

    private static final double IF_NAMES_AGREE = 0.5;
    private static final double IF_NAMESAKE_ELSEWHERE = 0.6;
    private static final double BY_BODY_ALONE = 0.8;

    /** So many instructions are not nearly the same by chance. */
    private static final int TELLING_SIZE = 12;

    /** Many unrelated methods only return, or return a constant. */
    private static final int TRIVIAL_SIZE = 2;

    private final Codebase old;
    private final Codebase next;
    private final Similarity similarity;
    private final Map<String, MethodInfo> removed;
    private final Map<String, MethodInfo> added;

    /** By removed method, the added ones that its callers call instead. */
    private final Map<String, Set<String>> switched = new HashMap<>();

    private MethodMatches(Codebase old, Codebase next, Similarity similarity) {
        this.old = old;
        this.next = next;
        this.similarity = similarity;
        removed = lone(old, next);
        added = removed.isEmpty() ? Map.of() : lone(next, old);
    }

    /** By their keys, the likeliest first. */
    static List<Match> find(Codebase old, Codebase next, Similarity similarity) {
        MethodMatches matches = new MethodMatches(old, next, similarity);
        return matches.added.isEmpty() ? List.of() : matches.match();
    }

    private static Map<String, MethodInfo> lone(Codebase side, Codebase other) {
        Map<String, MethodInfo> lone = new LinkedHashMap<>();
        for (String name : side.subject()) {
            ClassInfo type = side.program().included().get(name);
            if (type == null || type.local() || type.is(ACC_SYNTHETIC | ACC_ANNOTATION)) {
                continue;
            }
            for (MethodInfo method : type.methods().values()) {
                if (!method.is(ACC_SYNTHETIC | ACC_NATIVE)
                        && !method.name().startsWith(MethodInfo.INITIALISER)
                        && other.program().resolve(name, method.signature()) == null
                        && !isRetyped(method, other)
                        && !side.overridesOutside(method)
                        && !isCalledByName(type, method)) {
                    lone.put(method.key(), method);
                }
            }
        }
        return lone;
    }

    private static boolean isRetyped(MethodInfo method, Codebase other) {
        String call = method.signature().substring(0, method.signature().indexOf(')') + 1);
        return other.methodsOf(method.owner()).anyMatch(each -> each.signature().startsWith(call));
    }

    /** By serialisation, or as a setter that a container fills. */
    private static boolean isCalledByName(ClassInfo type, MethodInfo method) {
        Declaration declared = type.declarations().members().get(method.signature());
        return method.name().matches("(read|write)(Object(NoData)?|Resolve|Replace)")
                || (declared != null
                        && !declared.annotations().isEmpty()
                        && !method.is(ACC_ABSTRACT)
                        && (method.is(ACC_PRIVATE) || method.name().startsWith("set")));
    }

    private List<Match> match() {
        next.graph()
                .methods()
                .forEach((key, after) -> noteSwitchedCalls(old.graph().methods().get(key), after));
        // A caller that was itself replaced says as much as one that was edited.
        for (Match match : matchOnce()) {
            noteSwitchedCalls(removed.get(match.removed()), Objects.requireNonNull(added.get(match.added())));
        }
        return matchOnce();
    }

    private List<Match> matchOnce() {
        Map<Object, List<String>> byTrait = new HashMap<>();
        added.forEach((key, method) -> traits(method)
                .forEach(trait ->
                        byTrait.computeIfAbsent(trait, any -> new ArrayList<>()).add(key)));
        BestMatches matching = new BestMatches();
        removed.forEach((key, was) -> {
            Set<String> candidates = new LinkedHashSet<>(switched.getOrDefault(key, Set.of()));
            traits(was).forEach(trait -> candidates.addAll(byTrait.getOrDefault(trait, List.of())));
            candidates.forEach(candidate -> offer(matching, was, Objects.requireNonNull(added.get(candidate))));
        });
        return matching.best();
    }

    /** A successor has one of these too, unless callers point to it. */
    private static Stream<Object> traits(MethodInfo method) {
        return isConstructor(method) || Similarity.size(method) < TELLING_SIZE
                ? Stream.of(method.owner(), isConstructor(method) ? method.owner() : '.' + method.name())
                : Stream.of(method.owner(), '.' + method.name(), method.fingerprint());
    }

    private static boolean isConstructor(MethodInfo method) {
        return method.name().equals(MethodName.CONSTRUCTOR);
    }

    private void noteSwitchedCalls(@Nullable MethodInfo before, MethodInfo after) {
        if (before != null && before.fingerprint() != after.fingerprint()) {
            List<String> gained = called(next, after, added);
            called(old, before, removed)
                    .forEach(lost -> switched.computeIfAbsent(lost, any -> new LinkedHashSet<>())
                            .addAll(gained));
        }
    }

    private static List<String> called(Codebase side, MethodInfo caller, Map<String, MethodInfo> among) {
        return caller.uses().stream()
                .filter(Use::isCall)
                .filter(use -> side.subject().contains(use.owner()))
                .flatMap(use -> Stream.ofNullable(side.program().resolve(use.owner(), use.member())))
                .map(MethodInfo::key)
                .filter(among::containsKey)
                .toList();
    }

    private void offer(BestMatches matching, MethodInfo was, MethodInfo is) {
        boolean together = was.owner().equals(is.owner());
        if (isConstructor(was) != isConstructor(is)
                || (isConstructor(was) && !together)
                || was.is(ACC_ABSTRACT) != is.is(ACC_ABSTRACT)
                || reach(next, is) < reach(old, was)
                || NameGuesses.areOpposites(was.name(), is.name())) {
            return;
        }
        boolean sameTypes = was.descriptor().equals(is.descriptor());
        boolean namesakes = was.name().equals(is.name());
        boolean called = switched.getOrDefault(was.key(), Set.of()).contains(is.key());
        double names = namesakes ? 1 : Similarity.ofNames(was.name(), is.name());
        double body = was.is(ACC_ABSTRACT) ? likenessOfAbstract(sameTypes, namesakes) : similarity.ofBodies(was, is);
        boolean ontoParameter = was.descriptor().contains('L' + is.owner() + ';')
                || is.descriptor().contains('L' + was.owner() + ';');
        boolean likely = (called && body >= IF_CALLERS_SWITCHED && (together || names > 0))
                || (together
                        && namesakes
                        && (body >= IF_CALLERS_SWITCHED || (isSoleOfName(old, was) && isSoleOfName(next, is))))
                || (together
                        && sameTypes
                        && ((names > 0 && body >= IF_NAMES_AGREE)
                                || (body + names >= 1 && (names > 0 || Similarity.size(was) > TRIVIAL_SIZE))))
                || (namesakes
                        && body >= IF_NAMESAKE_ELSEWHERE
                        && (sameTypes || ontoParameter || Similarity.size(was) >= TELLING_SIZE))
                || (body >= BY_BODY_ALONE && Similarity.size(was) >= TELLING_SIZE);
        if (likely) {
            double signs =
                    Stream.of(called, together, sameTypes).filter(sign -> sign).count();
            matching.offer(was.key(), is.key(), body + names / 2 + signs / 4);
        }
    }

    private static boolean isSoleOfName(Codebase side, MethodInfo method) {
        return side.methodsOf(method.owner())
                        .filter(each -> each.name().equals(method.name()))
                        .count()
                == 1;
    }

    private static double likenessOfAbstract(boolean sameTypes, boolean namesakes) {
        return sameTypes || namesakes ? IF_NAMES_AGREE : 0;
    }

    /** Who can call a method: 0 its own file, 1 its package, 2 anyone. */
    static int reach(Codebase side, MethodInfo method) {
        if (method.is(ACC_PRIVATE) || !side.isVisible(method.owner(), false)) {
            return 0;
        }
        return method.is(ACC_PUBLIC) && side.isVisible(method.owner(), true) ? 2 : 1;
    }
}
