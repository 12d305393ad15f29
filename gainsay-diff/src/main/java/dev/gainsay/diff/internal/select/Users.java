package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.bytecode.internal.program.Use.How;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds the keys of the methods that use a class in some way, among those that both sides have. */
public final class Users {
    /** How many calls may lie between naming a class and looking into it. */
    private static final int NEAR_REFLECTION = 3;

    private static final Pattern NAMED = Pattern.compile("L([^;<()]+)[;<]");
    private static final Pattern REFLECTION = Pattern.compile(
            "java/(lang/(reflect/(?!Array\\.)|invoke/MethodHandles)|beans/|io/Object(Input|Output|StreamClass)).*"
                    + "|java/lang/(Class|Package)\\.(forName|newInstance|is(Annotation|Record|Sealed|Instance|Assignable)"
                    + "|get(Declar|Field|Method|Constructor|Annota|Interfaces|Superclass|Generic|Modifiers|Record|Permitted)).*");

    /** A call of a library that takes any object or class, as a mapper's does. Loggers and argument checks look no further. */
    private static final Pattern MAPPING = Pattern.compile(
            "(?!javax?/(?!xml|validation|json)|kotlin/|scala/|\\[|[^.]*[lL]ogg|[^.]*\\.(check|require|assert|equals))"
                    + ".*\\(.*Ljava/lang/(Object|Class);.*\\).*");

    private final Codebase old;
    private final Codebase next;
    private final DependencyGraph graph;
    private @Nullable Map<String, Set<MethodInfo>> byOwner;
    private @Nullable Map<String, Set<String>> reflecting;
    private final Map<String, Set<String>> holders = new HashMap<>();

    Users(Codebase old, Codebase next, DependencyGraph graph) {
        this.old = old;
        this.next = next;
        this.graph = graph;
    }

    /** Tells whether some code may look into a class. It does no work until it is first asked. */
    public static Predicate<String> reflectedOn(Codebase old, Codebase next) {
        Map<Codebase, Users> made = new HashMap<>();
        return type -> !made.computeIfAbsent(next, any -> new Users(old, next, DependencyGraph.ofChanges(old, next)))
                .reflectingOn(type)
                .isEmpty();
    }

    private boolean isShared(MethodInfo method) {
        return !method.blocks().isEmpty() && old.graph().methods().containsKey(method.key());
    }

    private Set<String> keys(Stream<MethodInfo> methods) {
        return methods.filter(this::isShared).map(MethodInfo::key).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Those with a use of this very class that passes a test. */
    Set<String> naming(String type, Predicate<Use> how) {
        return keys(using(type, how));
    }

    private Stream<MethodInfo> using(String type, Predicate<Use> how) {
        if (byOwner == null) {
            byOwner = new HashMap<>();
            for (MethodInfo method : next.graph().methods().values()) {
                for (Use use : method.uses()) {
                    byOwner.computeIfAbsent(use.owner(), any -> new LinkedHashSet<>())
                            .add(method);
                }
            }
        }
        return byOwner.getOrDefault(type, Set.of()).stream()
                .filter(method ->
                        method.uses().stream().anyMatch(use -> use.owner().equals(type) && how.test(use)));
    }

    private Stream<MethodInfo> usingSubtypes(String type, Predicate<Use> how) {
        return next.graph().subtypes(type).stream().flatMap(subtype -> using(subtype, how));
    }

    /** Those that make an instance of a class, or of a subclass. */
    Set<String> creating(String type) {
        return keys(usingSubtypes(type, use -> use.how() == How.CREATE));
    }

    /** A class's own methods, and those that name it. */
    Set<String> ofClass(String type) {
        return keys(Stream.concat(own(type), usingSubtypes(type, any -> true))
                .filter(method -> !method.signature().startsWith(MethodInfo.INITIALISER)));
    }

    /** A method itself, and those that name it or a field. */
    Set<String> ofMember(String type, String member) {
        return keys(Stream.concat(
                next.graph().subtypes(type).stream()
                        .flatMap(this::own)
                        .filter(method -> method.signature().equals(member)),
                usingSubtypes(type, use -> use.member().equals(member))));
    }

    private Stream<MethodInfo> own(String type) {
        return Stream.ofNullable(next.program().included().get(type)).flatMap(each -> each.methods().values().stream());
    }

    /** Those that may look into a class by reflection or serialisation: they name it, a subclass or a class that holds one. */
    Set<String> reflectingOn(String type) {
        Map<String, Set<String>> byClass = reflecting == null ? indexReflection() : reflecting;
        reflecting = byClass;
        Set<String> found = new LinkedHashSet<>();
        Set<String> seen = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(byClass.isEmpty() ? List.of() : List.of(type));
        while (!open.isEmpty()) {
            String name = open.remove();
            if (seen.add(name)) {
                found.addAll(byClass.getOrDefault(name, Set.of()));
                open.addAll(next.graph().subtypes(name));
                open.addAll(holders.getOrDefault(name, Set.of()));
            }
        }
        return found;
    }

    private Map<String, Set<String>> indexReflection() {
        List<String> reflective = next.graph().methods().values().stream()
                .filter(method -> method.uses().stream().anyMatch(this::isReflective))
                .map(MethodInfo::key)
                .toList();
        Map<String, Set<String>> byClass = new HashMap<>();
        graph.nearness(reflective).forEach((node, near) -> {
            MethodInfo method = next.graph().methods().get(node);
            if (method != null && near.distance() <= NEAR_REFLECTION && isShared(method)) {
                mentioned(method)
                        .forEach(type -> byClass.computeIfAbsent(type, any -> new LinkedHashSet<>())
                                .add(node));
            }
        });
        for (ClassInfo type : next.program().included().values()) {
            type.declarations().members().forEach((key, member) -> {
                if (type.fields().containsKey(key) && !member.is(Opcodes.ACC_STATIC)) {
                    named(key.substring(key.indexOf(':')) + member.rest().values())
                            .forEach(held -> holders.computeIfAbsent(held, any -> new LinkedHashSet<>())
                                    .add(type.name()));
                }
            });
        }
        return byClass;
    }

    private boolean isReflective(Use use) {
        if (!use.isCall() || next.program().included().containsKey(use.owner())) {
            return false;
        }
        String call = use.owner() + '.' + use.member();
        return (use.owner().startsWith("java/") ? REFLECTION : MAPPING)
                .matcher(call)
                .matches();
    }

    private static Stream<String> mentioned(MethodInfo method) {
        Stream<String> spelt = method.constants().stream()
                .filter(String.class::isInstance)
                .map(text -> text.toString().replace('.', '/'));
        Stream<String> used = method.uses().stream()
                .flatMap(use -> Stream.concat(
                        Stream.of(use.owner()),
                        named(use.member().substring(use.name().length()))));
        return Stream.of(Stream.of(method.owner()), named(method.descriptor()), used, spelt)
                .flatMap(names -> names);
    }

    private static Stream<String> named(String descriptors) {
        return NAMED.matcher(descriptors).results().map(match -> match.group(1));
    }
}
