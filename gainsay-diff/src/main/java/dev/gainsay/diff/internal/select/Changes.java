package dev.gainsay.diff.internal.select;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what differs between two versions. */
final class Changes {
    private static final int MAX_WORDS = 200;
    /** Files that describe a jar, and change with every release. */
    private static final Pattern PACKAGING = Pattern.compile(
            "(?i)META-INF/(MANIFEST\\.MF|maven/.*|proguard/.*|native-image/.*|versions/.*|[^/]*\\.(SF|RSA|DSA|EC|LIST|kotlin_module))|(META-INF/(.*/)?)?(LICEN[CS]E|NOTICE|README)(\\.txt|\\.md)?|(.*/)?(?-i:LICEN[CS]E|NOTICE|DEPENDENCIES|README)[^/]*|.*\\.(class|java)");

    private static final Set<String> RESOURCE_READERS = Set.of(
            "getResource",
            "getResources",
            "getResourceAsStream",
            "getSystemResource",
            "getSystemResourceAsStream",
            "getBundle");

    private final Codebase old;
    private final Codebase next;
    private final List<Change> changes = new ArrayList<>();
    private final List<String> unreadResources = new ArrayList<>();
    private final Map<Boolean, List<MethodInfo>> loaders = new HashMap<>();

    Changes(Codebase old, Codebase next) {
        this.old = old;
        this.next = next;
        for (String key :
                union(next.graph().methods().keySet(), old.graph().methods().keySet())) {
            MethodInfo before = old.graph().methods().get(key);
            MethodInfo after = next.graph().methods().get(key);
            if (before == null || after == null || before.fingerprint() != after.fingerprint()) {
                MethodInfo method = Objects.requireNonNull(after == null ? before : after);
                ClassInfo type = (after == null ? old : next).program().find(method.owner());
                changes.add(new Change(
                        key, before, after, Objects.requireNonNull(type).source(), null));
            }
        }
        compareAncestors();
        for (String file :
                union(next.files().files().keySet(), old.files().files().keySet())) {
            if (!file.endsWith(".class")
                    && !Objects.equals(
                            old.files().files().get(file), next.files().files().get(file))
                    && !PACKAGING.matcher(file).matches()) {
                compareResource(file);
            }
        }
    }

    /** A class that gained or lost an ancestor changes what tests for that ancestor, or catches it. */
    private void compareAncestors() {
        Map<String, ClassInfo> movers = new HashMap<>();
        for (ClassInfo type : next.program().included().values()) {
            if (old.program().included().containsKey(type.name())) {
                Set<String> before = Set.copyOf(old.program().ancestors(type.name()));
                Set<String> after = Set.copyOf(next.program().ancestors(type.name()));
                union(before, after).stream()
                        .filter(ancestor -> before.contains(ancestor) != after.contains(ancestor))
                        .forEach(ancestor -> movers.putIfAbsent(ancestor, type));
            }
        }
        for (MethodInfo method : movers.isEmpty()
                ? List.<MethodInfo>of()
                : next.graph().methods().values()) {
            MethodInfo before = old.graph().methods().get(method.key());
            method.uses().stream()
                    .filter(use -> before != null && use.how() == Use.How.TEST)
                    .flatMap(use -> Stream.ofNullable(movers.get(use.owner())))
                    .distinct()
                    .forEach(type -> changes.add(new Change(
                            method.key(),
                            before,
                            method,
                            type.source(),
                            new Change.Resource(
                                    List.copyOf(old.program().ancestors(type.name()))
                                            .hashCode(),
                                    List.copyOf(next.program().ancestors(type.name()))
                                            .hashCode(),
                                    List.of()))));
        }
    }

    List<Change> all() {
        return changes;
    }

    /** The changed resources that no code is seen to read. */
    List<String> unreadResources() {
        return unreadResources;
    }

    static Set<String> union(Set<String> first, Set<String> second) {
        Set<String> all = new LinkedHashSet<>(first);
        all.addAll(second);
        return all;
    }

    private void compareResource(String file) {
        byte[] before = old.files().read(file);
        byte[] after = next.files().read(file);
        if (Arrays.equals(before, after)) {
            return;
        }
        Set<String> oldLines = lines(before);
        Set<String> newLines = lines(after);
        List<String> words = union(newLines, oldLines).stream()
                .filter(line -> oldLines.contains(line) != newLines.contains(line))
                .flatMap(line -> Stream.of(line.split("[\\s=:,;\"<>]+")))
                .filter(word -> !word.isEmpty())
                .limit(MAX_WORDS)
                .toList();
        Change.Resource resource = new Change.Resource(Arrays.hashCode(before), Arrays.hashCode(after), words);
        List<MethodInfo> readers = readers(file);
        readers.forEach(reader ->
                changes.add(new Change(reader.key(), old.graph().methods().get(reader.key()), reader, file, resource)));
        if (readers.isEmpty()) {
            unreadResources.add(file);
        }
    }

    private static Set<String> lines(byte @Nullable [] bytes) {
        return bytes == null
                ? Set.of()
                : new String(bytes, UTF_8).lines().collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The methods that spell the file's name or, if none does, all that load a resource. */
    private List<MethodInfo> readers(String file) {
        String name = file.substring(file.lastIndexOf('/') + 1);
        Collection<MethodInfo> methods = next.graph().methods().values();
        List<MethodInfo> naming = methods.stream()
                .filter(method -> method.constants().stream()
                        .anyMatch(constant -> constant instanceof String text && text.endsWith(name)))
                .toList();
        return !naming.isEmpty()
                ? naming
                : loaders.computeIfAbsent(
                        file.startsWith("META-INF/services/"),
                        service -> methods.stream()
                                .filter(method -> method.uses().stream().anyMatch(use -> loads(use, service)))
                                .toList());
    }

    private static boolean loads(Use use, boolean service) {
        return service
                ? use.owner().equals("java/util/ServiceLoader")
                : use.member().startsWith("get")
                        && use.isCall()
                        && use.owner().startsWith("java/")
                        && RESOURCE_READERS.contains(
                                use.member().substring(0, use.member().indexOf('(')));
    }
}
