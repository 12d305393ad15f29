package dev.gainsay.bytecode.internal.program;

import dev.gainsay.bytecode.internal.program.Use.How;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Which included methods can lead to which. A node is a method's key, or stands between: for a virtual call, the
 * methods that it can dispatch to; for the creation of an object, those that code outside the program can call on it.
 */
public final class CallGraph {
    /** A step to another node, whose weight is greater the less likely it is to be taken. */
    public record Edge(String node, int weight) {}

    private static final int CALLBACK_WEIGHT = 3;

    private final Program program;
    private final Map<String, List<String>> subtypes = new HashMap<>();
    private final Map<String, Set<String>> createdInNest = new HashMap<>();
    private final Map<String, List<Edge>> edges = new HashMap<>();
    private final Map<String, MethodInfo> methods = new LinkedHashMap<>();

    public CallGraph(Program program) {
        this.program = program;
        for (ClassInfo type : program.included().values()) {
            program.ancestors(type.name())
                    .forEach(ancestor -> subtypes.computeIfAbsent(ancestor, any -> new ArrayList<>())
                            .add(type.name()));
            for (MethodInfo method : type.methods().values()) {
                methods.put(method.key(), method);
                for (Use use : method.uses()) {
                    if (use.how() == How.CREATE && program.included().containsKey(use.owner())) {
                        createdInNest
                                .computeIfAbsent(Nests.top(type.name()), any -> new LinkedHashSet<>())
                                .add(use.owner());
                    }
                }
            }
        }
        for (MethodInfo method : methods.values()) {
            Set<String> targets = new LinkedHashSet<>();
            method.uses().forEach(use -> targets.add(target(method, use)));
            edges.put(
                    method.key(),
                    targets.stream()
                            .filter(Objects::nonNull)
                            .map(target -> new Edge(target, 1))
                            .toList());
        }
    }

    /** The included methods, by key. */
    public Map<String, MethodInfo> methods() {
        return methods;
    }

    /** The steps out of each node. */
    public Map<String, List<Edge>> edges() {
        return edges;
    }

    /** The included classes that are a type or extend it. */
    public List<String> subtypes(String type) {
        return subtypes.getOrDefault(type, List.of());
    }

    /** The node that a use leads to, if it leads to included code. */
    public @Nullable String target(MethodInfo user, Use use) {
        boolean included = program.included().containsKey(use.owner());
        if (use.how() == How.CALL && included) {
            MethodInfo callee = program.resolve(use.owner(), use.member());
            return callee == null ? null : callee.key();
        } else if (use.how() == How.DISPATCH && included) {
            return between(
                    "dispatch " + use.owner() + '.' + use.member(), () -> dispatch(use, subtypes(use.owner()), 0));
        } else if (use.how() == How.DISPATCH && subtypes.containsKey(use.owner())) {
            // Every class could be behind a call of toString or Map.get. Count those that the caller's own file makes.
            String nest = Nests.top(user.owner());
            List<String> candidates = createdInNest.getOrDefault(nest, Set.of()).stream()
                    .filter(type -> program.ancestors(type).contains(use.owner()))
                    .toList();
            return candidates.isEmpty()
                    ? null
                    : between(
                            "dispatch " + nest + ' ' + use.owner() + '.' + use.member(),
                            () -> dispatch(use, candidates, 1));
        } else if (use.how() == How.CREATE && included) {
            return between("create " + use.owner(), () -> callbacks(use.owner()));
        }
        return null;
    }

    private String between(String node, Supplier<List<Edge>> steps) {
        if (!edges.containsKey(node)) {
            edges.put(node, steps.get());
        }
        return node;
    }

    private List<Edge> dispatch(Use use, List<String> receivers, int weight) {
        Set<String> targets = new LinkedHashSet<>();
        for (String receiver : receivers) {
            MethodInfo callee = program.resolve(receiver, use.member());
            if (callee != null && !callee.is(Opcodes.ACC_ABSTRACT) && methods.containsKey(callee.key())) {
                targets.add(callee.key());
            }
        }
        int doubt = weight + (31 - Integer.numberOfLeadingZeros(Math.max(1, targets.size())));
        return targets.stream()
                .map(target -> new Edge(target, target.startsWith(use.owner() + '.') ? weight : doubt))
                .toList();
    }

    /** A public class's own methods are examined directly, so only a hidden class's count, when they override. */
    private List<Edge> callbacks(String created) {
        ClassInfo type = Objects.requireNonNull(program.find(created));
        boolean isPrivate = type.local() || type.is(Opcodes.ACC_PRIVATE);
        Set<String> targets = new LinkedHashSet<>();
        for (String ancestor : type.is(Opcodes.ACC_PUBLIC) ? List.<String>of() : program.ancestors(created)) {
            // What only its own file can make, such as a visitor, is made in order to be called.
            boolean counts = !ancestor.equals(created)
                    && (isPrivate || !program.included().containsKey(ancestor));
            ClassInfo outside = counts ? program.find(ancestor) : null;
            for (String signature :
                    outside == null ? Set.<String>of() : outside.methods().keySet()) {
                MethodInfo callee = signature.startsWith("<") ? null : program.resolve(created, signature);
                if (callee != null && methods.containsKey(callee.key())) {
                    targets.add(callee.key());
                }
            }
        }
        return targets.stream()
                .map(target -> new Edge(target, isPrivate ? 0 : CALLBACK_WEIGHT))
                .toList();
    }
}
