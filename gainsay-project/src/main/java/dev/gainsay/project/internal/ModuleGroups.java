package dev.gainsay.project.internal;

import dev.gainsay.project.internal.build.BuiltModule;
import dev.gainsay.project.internal.build.JarIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Deals a project's modules into groups, each of which can be run from one class path.
 *
 * <p>A module must find there the very classes and resources that its own class path gives it, and must not find a
 * library that it has just given up. Most projects are one group. Two modules with two versions of a library, or with
 * an {@code application.properties} each, are two.
 */
final class ModuleGroups {
    /** Files that describe a jar, or that are read from every jar and not from the first. */
    private static final Pattern NEVER_HIDDEN = Pattern.compile("META-INF/(?!versions/).*|(.*/)?module-info\\.class");

    /** The same modules on both sides, as far as each side has them. */
    record ModuleSet(List<BuiltModule> old, List<BuiltModule> next) {
        ModuleSet plus(ModuleSet other) {
            return new ModuleSet(
                    Stream.concat(old.stream(), other.old.stream()).toList(),
                    Stream.concat(next.stream(), other.next.stream()).toList());
        }
    }

    private final Map<Path, Map<String, Long>> indexes = new HashMap<>();
    private final IdentityHashMap<BuiltModule, Map<Integer, Integer>> versionsSeen = new IdentityHashMap<>();

    /** For each set of files that come in several versions, which version each jar has. */
    private final List<Map<Path, Integer>> contests = new ArrayList<>();

    private ModuleGroups() {}

    static List<ModuleSet> of(List<BuiltModule> old, List<BuiltModule> next) throws IOException {
        return old.size() <= 1 && next.size() <= 1
                ? List.of(new ModuleSet(old, next))
                : new ModuleGroups().deal(old, next);
    }

    /** The modules' own classes, then what they depend on. */
    static List<Path> classPath(List<BuiltModule> modules) {
        return Stream.concat(
                        modules.stream().flatMap(module -> module.classes().stream()),
                        modules.stream().flatMap(module -> module.dependencies().stream()))
                .distinct()
                .toList();
    }

    private List<ModuleSet> deal(List<BuiltModule> old, List<BuiltModule> next) throws IOException {
        findContests(old);
        findContests(next);
        List<ModuleSet> groups = new ArrayList<>();
        List<Set<Path>> givenUp = new ArrayList<>();
        for (ModuleSet module : pairs(old, next)) {
            Set<Path> dropped = new HashSet<>(module.next().isEmpty() ? List.of() : classPath(module.old()));
            classPath(module.next()).forEach(dropped::remove);
            int home = 0;
            while (home < groups.size() && !fits(groups.get(home).plus(module), dropped, givenUp.get(home))) {
                home++;
            }
            if (home == groups.size()) {
                groups.add(module);
                givenUp.add(dropped);
            } else {
                groups.set(home, groups.get(home).plus(module));
                givenUp.get(home).addAll(dropped);
            }
        }
        return groups;
    }

    private boolean fits(ModuleSet group, Set<Path> dropped, Set<Path> droppedByOthers) {
        return classPath(group.next()).stream().noneMatch(jar -> dropped.contains(jar) || droppedByOthers.contains(jar))
                && servesAll(group.old())
                && servesAll(group.next());
    }

    private boolean servesAll(List<BuiltModule> modules) {
        Set<Map.Entry<Integer, Integer>> shared = versionsOn(classPath(modules)).entrySet();
        return modules.stream()
                .allMatch(module -> shared.containsAll(versionsSeen
                        .computeIfAbsent(module, any -> versionsOn(module.classPath()))
                        .entrySet()));
    }

    /** By contest, the version that comes first on a class path. */
    private Map<Integer, Integer> versionsOn(List<Path> classPath) {
        Map<Integer, Integer> versions = new HashMap<>();
        for (int contest = 0; contest < contests.size(); contest++) {
            for (Path jar : classPath) {
                Integer version = contests.get(contest).get(jar);
                if (version != null) {
                    versions.put(contest, version);
                    break;
                }
            }
        }
        return versions;
    }

    private void findContests(List<BuiltModule> side) throws IOException {
        Set<Path> own =
                side.stream().flatMap(module -> module.classes().stream()).collect(Collectors.toSet());
        Map<String, List<Path>> suppliers = new HashMap<>();
        for (Path jar : classPath(side)) {
            if (!indexes.containsKey(jar)) {
                indexes.put(jar, JarIndex.of(jar));
            }
            index(jar)
                    .keySet()
                    .forEach(file -> suppliers
                            .computeIfAbsent(file, any -> new ArrayList<>(1))
                            .add(jar));
        }
        Set<Map<Path, Integer>> found = new HashSet<>();
        suppliers.forEach((file, jars) -> {
            // At the top of a library lie its licence and the like.
            boolean isRead = file.contains("/") || file.endsWith(".class") || !Collections.disjoint(own, jars);
            if (jars.size() > 1 && isRead && !NEVER_HIDDEN.matcher(file).matches()) {
                List<Long> versions = jars.stream()
                        .map(jar -> index(jar).get(file))
                        .distinct()
                        .toList();
                if (versions.size() > 1) {
                    found.add(jars.stream()
                            .collect(Collectors.toMap(
                                    jar -> jar,
                                    jar -> versions.indexOf(index(jar).get(file)))));
                }
            }
        });
        contests.addAll(found);
    }

    private Map<String, Long> index(Path jar) {
        return indexes.getOrDefault(jar, Map.of());
    }

    /** A module is known by its folder or, if that was renamed, by its classes. */
    private List<ModuleSet> pairs(List<BuiltModule> old, List<BuiltModule> next) {
        Set<Path> folders = next.stream().map(BuiltModule::folder).collect(Collectors.toSet());
        List<BuiltModule> left = new ArrayList<>(old);
        List<ModuleSet> pairs = new ArrayList<>();
        for (BuiltModule module : next) {
            Optional<BuiltModule> before = left.stream()
                    .filter(each -> each.folder().equals(module.folder()))
                    .findFirst()
                    .or(() -> left.stream()
                            .filter(each -> !folders.contains(each.folder()) && classesInBoth(each, module) > 0)
                            .max(Comparator.comparingLong(each -> classesInBoth(each, module))));
            before.ifPresent(left::remove);
            pairs.add(new ModuleSet(before.stream().toList(), List.of(module)));
        }
        left.forEach(module -> pairs.add(new ModuleSet(List.of(module), List.of())));
        return pairs;
    }

    private long classesInBoth(BuiltModule first, BuiltModule second) {
        return first.classes().stream()
                .flatMap(jar -> index(jar).keySet().stream())
                .filter(file ->
                        file.endsWith(".class") && !NEVER_HIDDEN.matcher(file).matches())
                .filter(file ->
                        second.classes().stream().anyMatch(jar -> index(jar).containsKey(file)))
                .count();
    }
}
