package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Program;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * Finds the dependencies that the code is a plug-in of. It offers callers an object of such a host's type, and has changes
 * that only the host calls, so the host's methods are its entry points.
 */
public final class PluginHosts {
    /** A larger dependency is a framework, which no short example sets up. */
    private static final int MOST_CLASSES = 1000;

    private final Codebase old;
    private final Codebase next;
    private final InternalPackages internal;

    private PluginHosts(Codebase old, Codebase next) {
        this.old = old;
        this.next = next;
        internal = new InternalPackages(next.built().files());
    }

    /** The internal names of the hosts' classes. A dependency whose class only an {@code --only} can mean is one too. */
    public static Set<String> classes(Codebase old, Codebase next, Filter filter) {
        Codebase.read(old, next);
        PluginHosts hosts = new PluginHosts(old, next);
        Set<Path> extended =
                next.subject().stream().flatMap(hosts::extendedBy).collect(Collectors.toCollection(LinkedHashSet::new));
        Filter outside = filter.beyond(Changes.union(old.subject(), next.subject()));
        Set<Path> chosen = filter.wantsAll() && !extended.isEmpty() ? hosts.callingChanges() : Set.of();
        return extended.stream()
                .filter(entry -> !outside.wantsAll() || chosen.contains(entry))
                .map(hosts::classesIn)
                .filter(names -> outside.wantsAll()
                        ? names.size() <= MOST_CLASSES
                        : names.stream().anyMatch(outside::mayWant))
                .flatMap(List::stream)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private List<String> classesIn(Path entry) {
        return next.files().files().entrySet().stream()
                .filter(file -> file.getValue().equals(entry) && Program.isClass(file.getKey()))
                .map(file -> Program.className(file.getKey()))
                .toList();
    }

    private Stream<String> foreignAncestors(String type) {
        return next.program().ancestors(type).stream()
                .filter(ancestor ->
                        !next.isOwn(Nests.top(ancestor)) && next.files().files().containsKey(ancestor + ".class"));
    }

    private Stream<Path> extendedBy(String type) {
        return foreignAncestors(type).map(ancestor -> next.files().files().get(ancestor + ".class"));
    }

    /** The dependencies that declare what a method overrides. */
    private List<Path> overriddenBy(MethodInfo method) {
        return foreignAncestors(method.owner())
                .filter(ancestor -> !method.signature().startsWith("<")
                        && Stream.ofNullable(next.program().find(ancestor))
                                .anyMatch(type -> type.methods().containsKey(method.signature())))
                .map(ancestor -> next.files().files().get(ancestor + ".class"))
                .toList();
    }

    private boolean isOffered(String type) {
        return next.isVisible(type, true) && !internal.contain(next.members().now(type.replace('/', '.')));
    }

    private Set<Path> callingChanges() {
        Set<Path> handed = next.subject().stream()
                .filter(this::isOffered)
                .flatMap(this::extendedBy)
                .collect(Collectors.toSet());
        List<MethodInfo> own = next.graph().methods().values().stream()
                .filter(method -> next.isOwn(Nests.top(method.owner())))
                .toList();
        if (own.stream()
                .noneMatch(method -> !isOffered(method.owner())
                        && overriddenBy(method).stream().anyMatch(handed::contains))) {
            return Set.of();
        }
        Map<String, BitSet> reached = DependencyGraph.ofChanges(old, next)
                .rootsReached(
                        own.stream().filter(this::isEdited).map(MethodInfo::key).toList());
        BitSet direct = new BitSet();
        Map<Path, BitSet> byHost = new HashMap<>();
        for (MethodInfo method : own) {
            BitSet changes = reached.getOrDefault(method.key(), new BitSet());
            List<Path> hosts = changes.isEmpty() ? List.of() : overriddenBy(method);
            if (!isOffered(method.owner())) {
                hosts.forEach(host ->
                        byHost.computeIfAbsent(host, any -> new BitSet()).or(changes));
            } else if (hosts.isEmpty() && method.is(Opcodes.ACC_PUBLIC) && !makesPlugin(method)) {
                direct.or(changes);
            }
        }
        byHost.values().forEach(changes -> changes.andNot(direct));
        handed.removeIf(host -> byHost.getOrDefault(host, new BitSet()).isEmpty());
        return handed;
    }

    private boolean makesPlugin(MethodInfo method) {
        return (method.is(Opcodes.ACC_STATIC) || method.signature().startsWith("<"))
                && extendedBy(method.owner()).findAny().isPresent();
    }

    private boolean isEdited(MethodInfo method) {
        MethodInfo before = old.graph().methods().get(method.key());
        return before != null && before.fingerprint() != method.fingerprint();
    }
}
