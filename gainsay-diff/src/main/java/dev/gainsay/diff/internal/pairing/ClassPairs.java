package dev.gainsay.diff.internal.pairing;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.diff.internal.pairing.BestMatches.Match;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.protocol.MemberMap.Successor;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Pairs removed with added classes, by their members, their code, their names and their users. */
final class ClassPairs implements Opcodes {
    private static final int SORT = ACC_INTERFACE | ACC_ENUM | ACC_ANNOTATION;
    private static final Pattern NAMED = Pattern.compile("L([^;]+);");

    /** The members that two classes must share, where they have one simple name and where they have not. */
    private static final double NAMESAKES_SHARE = 0.4;

    private static final double OTHERS_SHARE = 0.7;

    /** Two implementations of one interface have the same members, so their code must be alike too. */
    private static final double ALIKE_CODE = 0.7;

    /** So many instructions are not nearly the same by chance. */
    private static final int TELLING_SIZE = 30;

    /** By its internal name on the new side, each class's old one. A nested class goes with its outer class. */
    final Map<String, String> oldNames = new LinkedHashMap<>();

    /** The classes that have a successor whose new name may matter, or that cannot run under the old. */
    final Map<MethodName, Successor> unfit = new LinkedHashMap<>();

    private final Codebase old;
    private final Codebase next;
    private final Similarity similarity;
    private final Map<String, Map<String, @Nullable MethodInfo>> members = new HashMap<>();
    private final Map<String, String> paired = new LinkedHashMap<>();

    ClassPairs(Codebase old, Codebase next) {
        this.old = old;
        this.next = next;
        similarity = new Similarity(old, next, Map.of());
        pair(type -> type.name().equals(Nests.top(type.name())));
        pair(any -> true);
        if (!paired.isEmpty()) {
            dropUnfit(new ClassNameUses(next));
        }
    }

    /** By binary names. */
    Map<String, String> newNames() {
        Map<String, String> names = new HashMap<>();
        oldNames.forEach((is, was) -> names.put(binary(was), binary(is)));
        return names;
    }

    private static String binary(String name) {
        return name.replace('/', '.');
    }

    private void pair(Predicate<ClassInfo> wanted) {
        List<ClassInfo> removed = lacking(old, next)
                .filter(type -> wanted.test(type) && !oldNames.containsValue(type.name()))
                .toList();
        List<ClassInfo> added = lacking(next, old)
                .filter(type -> wanted.test(type) && !old.subject().contains(oldNames.get(type.name())))
                .toList();
        Map<String, Set<String>> oldUsers = users(old, added.isEmpty() ? List.of() : removed);
        Map<String, Set<String>> newUsers = users(next, removed.isEmpty() ? List.of() : added);
        BestMatches matching = new BestMatches();
        for (ClassInfo was : removed) {
            for (ClassInfo is : added) {
                boolean switched = oldUsers.getOrDefault(was.name(), Set.of()).stream()
                        .anyMatch(newUsers.getOrDefault(is.name(), Set.of())::contains);
                offer(matching, was, is, switched);
            }
        }
        for (Match match : matching.best()) {
            paired.put(match.added(), match.removed());
        }
        spread();
    }

    private static Stream<ClassInfo> lacking(Codebase side, Codebase other) {
        return side.subject().stream()
                .filter(name -> !other.files().files().containsKey(name + ".class"))
                .flatMap(name -> Stream.ofNullable(side.program().included().get(name)))
                .filter(type -> !type.local() && !type.is(ACC_SYNTHETIC));
    }

    /** By class, the methods that use it or have it in their signature, each by its owner and name. */
    private static Map<String, Set<String>> users(Codebase side, List<ClassInfo> types) {
        Map<String, Set<String>> users = new HashMap<>();
        types.forEach(type -> users.put(type.name(), new HashSet<>()));
        for (MethodInfo method :
                types.isEmpty() ? List.<MethodInfo>of() : side.graph().methods().values()) {
            ClassNameUses.mentioned(method)
                    .flatMap(type -> Stream.ofNullable(users.get(type)))
                    .forEach(its -> its.add(method.owner() + '.' + method.name()));
        }
        return users;
    }

    private void offer(BestMatches matching, ClassInfo was, ClassInfo is, boolean switched) {
        if ((was.access() & SORT) != (is.access() & SORT)) {
            return;
        }
        Map<String, @Nullable MethodInfo> before = members(was, next);
        Map<String, @Nullable MethodInfo> after = members(is, old);
        double shared = Similarity.overlap(before.keySet(), after.keySet());
        boolean namesakes = simple(was).equals(simple(is));
        if (shared < (namesakes ? NAMESAKES_SHARE : OTHERS_SHARE)
                || NameGuesses.areOpposites(simple(was), simple(is))) {
            return;
        }
        double size = 0;
        double alike = 0;
        for (String key : before.keySet()) {
            MethodInfo one = before.get(key);
            MethodInfo other = after.get(key);
            if (one != null && other != null && !one.name().equals(MethodName.CONSTRUCTOR)) {
                size += Similarity.size(one);
                alike += Similarity.size(one) * similarity.ofBodies(one, other);
            }
        }
        double code = size == 0 ? 1 : alike / size;
        double names = Similarity.ofNames(simple(was), simple(is));
        boolean telling = size >= TELLING_SIZE || (shared == 1 && before.size() > 3);
        if (namesakes || (code >= ALIKE_CODE && (switched || telling || (names > 0 && before.size() > 2)))) {
            matching.offer(was.name(), is.name(), shared + code + names + (switched ? 1 : 0));
        }
    }

    private static String simple(ClassInfo type) {
        return type.name().replaceFirst(".*[/$]", "");
    }

    /** Its parents, the fields that others can use, and its methods, with no name for a class that the other side lacks. */
    private Map<String, @Nullable MethodInfo> members(ClassInfo type, Codebase other) {
        return members.computeIfAbsent(type.name(), any -> {
            List<String> keys = new ArrayList<>(List.of("extends L" + String.join(";L", type.parents()) + ';'));
            type.fields().forEach((key, access) -> keys.add((access & ACC_PRIVATE) == 0 ? key : keys.get(0)));
            type.methods().values().stream()
                    .filter(method -> !method.is(ACC_SYNTHETIC | ACC_PRIVATE))
                    .forEach(method -> keys.add(method.signature()));
            Map<String, @Nullable MethodInfo> all = new HashMap<>();
            for (String key : keys) {
                String nameless = NAMED.matcher(key)
                        .replaceAll(named -> other.program().find(named.group(1)) == null
                                ? "?"
                                : Matcher.quoteReplacement(named.group()));
                all.put(nameless, type.methods().get(key));
            }
            return all;
        });
    }

    /** Pairs nested classes along with their outer ones, and moves a package's new helpers with it. */
    private void spread() {
        Map<String, Set<String>> oldPackages = paired.keySet().stream()
                .collect(Collectors.groupingBy(
                        ClassNameUses::folder,
                        Collectors.mapping(
                                name -> ClassNameUses.folder(Objects.requireNonNull(paired.get(name))),
                                Collectors.toSet())));
        old.subject().forEach(name -> oldPackages.remove(ClassNameUses.folder(name)));
        oldNames.clear();
        for (String name : next.subject()) {
            String was = oldName(name);
            Set<String> homes = oldPackages.getOrDefault(ClassNameUses.folder(name), Set.of());
            if (was.equals(name) && homes.size() == 1 && !next.program().is(Nests.top(name), ACC_PUBLIC)) {
                String moved = homes.iterator().next() + name.substring(name.lastIndexOf('/') + 1);
                was = old.subject().contains(moved) || next.subject().contains(moved) ? name : moved;
            }
            if (!was.equals(name)) {
                oldNames.put(name, was);
            }
        }
    }

    private String oldName(String name) {
        String was = paired.get(name);
        if (was != null || name.equals(Nests.top(name))) {
            return Objects.requireNonNullElse(was, name);
        }
        int dollar = name.lastIndexOf('$');
        String nested = oldName(name.substring(0, dollar)) + name.substring(dollar);
        return paired.containsValue(nested) ? nested + "$$" : nested;
    }

    private void dropUnfit(ClassNameUses uses) {
        boolean dropped = true;
        while (dropped) {
            Map<String, String> obstacles = uses.obstaclesTo(oldNames);
            dropped = false;
            for (String name : List.copyOf(paired.keySet())) {
                String obstacle = obstacles.get(Nests.top(name));
                if (obstacle != null) {
                    refuse(name, obstacle);
                    paired.remove(name);
                    dropped = true;
                }
            }
            spread();
        }
        for (String name : paired.keySet()) {
            Stream.ofNullable(uses.showing(name, Objects.requireNonNull(paired.get(name))))
                    .forEach(obstacle -> refuse(name, obstacle));
        }
    }

    private void refuse(String name, String obstacle) {
        unfit.put(
                MethodName.ofClass(binary(Objects.requireNonNull(paired.get(name)))),
                Successor.unfit(MethodName.ofClass(binary(name)), obstacle));
    }
}
