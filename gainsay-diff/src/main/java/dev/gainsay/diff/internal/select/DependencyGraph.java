package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.CallGraph;
import dev.gainsay.bytecode.internal.program.CallGraph.Edge;
import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.bytecode.internal.program.Use.How;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The call graphs of all sides as one, with a node for each field: what reads a field depends on what fills it. */
public final class DependencyGraph {
    /**
     * How near a node is to the nearest of some roots.
     *
     * @param root its index among the roots
     * @param throughState whether the way there leads through an instance field, and so through an earlier call
     */
    public record Nearness(int distance, int root, boolean throughState) {}

    static final int STATE_WEIGHT = 3;

    private static final String STATIC = "static ";
    private static final String STATE = "state ";

    /** Stands for the field in which an enum's constant keeps its place. */
    private static final String ORDER = "<order>";

    private static final Set<String> ENUMERATING = Set.of(
            "java/lang/Enum.valueOf",
            "java/lang/Class.getEnumConstants",
            "java/util/EnumSet.allOf",
            "java/util/EnumSet.complementOf",
            "java/util/EnumSet.range");

    private final Set<String> ofConstants = new HashSet<>();
    private final List<Codebase> sides;
    private final Map<String, List<Edge>> forwards = new HashMap<>();
    private final Map<String, List<Edge>> backwards = new HashMap<>();

    private DependencyGraph(List<Codebase> sides, boolean ofWriters) {
        this.sides = sides;
        for (Codebase side : sides) {
            CallGraph first = sides.get(0).graph();
            boolean repeats = !side.equals(sides.get(0));
            side.graph().edges().forEach((node, edges) -> {
                if (!repeats || !edges.equals(first.edges().get(node))) {
                    edges.forEach(edge -> link(node, edge.node(), edge.weight()));
                }
            });
            for (MethodInfo method : side.graph().methods().values()) {
                linkStatics(side, method, ofWriters);
                linkEnumerations(side, method);
            }
            StoredLambdas.link(side, (from, to) -> link(from, to, 1));
        }
    }

    /** For a diff, where what reads a static field depends on every method that writes it. */
    static DependencyGraph ofChanges(Codebase old, Codebase next) {
        return new DependencyGraph(List.of(old, next), true);
    }

    /** For a check: what a call can make run. Reading a static field can run only the initialiser that sets it. */
    static DependencyGraph ofRuns(Codebase code) {
        return new DependencyGraph(List.of(code), false);
    }

    Stream<MethodInfo> methods() {
        return sides.stream().flatMap(side -> side.graph().methods().values().stream());
    }

    /** The JDK gets an enum's constants by reflection. */
    private void linkEnumerations(Codebase side, MethodInfo method) {
        for (Use use : method.uses()) {
            if (use.how() == How.NAME
                    && side.program().included().containsKey(use.owner())
                    && side.program().is(use.owner(), Opcodes.ACC_ENUM)
                    && method.uses().stream()
                            .anyMatch(call -> ENUMERATING.contains(call.owner() + '.' + call.name()))) {
                link(method.key(), use.owner() + ".values()[L" + use.owner() + ';', 1);
            }
        }
    }

    /** The node of the static field that a use means, if its class has been read. */
    static @Nullable String staticField(Codebase side, Use use) {
        return field(STATIC, side, use);
    }

    void link(String from, String to, int weight) {
        forwards.computeIfAbsent(from, any -> new ArrayList<>()).add(new Edge(to, weight));
        backwards.computeIfAbsent(to, any -> new ArrayList<>()).add(new Edge(from, weight));
    }

    /** The node that a use leads to: a method, or a static field that is read. */
    static @Nullable String target(Codebase side, MethodInfo user, Use use) {
        return use.how() == How.READ_STATIC
                ? field(STATIC, side, use)
                : side.graph().target(user, use);
    }

    private static @Nullable String field(String sort, Codebase side, Use use) {
        return side.program().included().containsKey(use.owner())
                ? sort + side.program().declarer(use.owner(), use.member()) + '.' + use.member()
                : null;
    }

    private void linkStatics(Codebase side, MethodInfo method, boolean ofWriters) {
        boolean initialiser = method.signature().startsWith(MethodInfo.INITIALISER);
        for (Use use : method.uses()) {
            String field = use.isOfStaticField() ? staticField(side, use) : null;
            if (field != null && use.how() == How.READ_STATIC) {
                link(method.key(), field, 1);
            } else if (field != null && (initialiser || ofWriters)) {
                link(field, method.key(), initialiser ? 0 : STATE_WEIGHT);
            }
            MethodInfo helper =
                    initialiser && use.how() == How.CALL && use.owner().equals(method.owner())
                            ? side.program().resolve(use.owner(), use.member())
                            : null;
            if (initialiser) {
                // In static { TABLE.put(…); } a field is filled by code that only reads it.
                (helper == null ? List.of(use) : helper.uses())
                        .stream()
                                .filter(read -> read.how() == How.READ_STATIC
                                        && read.owner().equals(method.owner())
                                        && isFillable(read, helper == null ? method : helper))
                                .forEach(read -> link(STATIC + read.owner() + '.' + read.member(), method.key(), 0));
            }
        }
    }

    private static boolean isFillable(Use field, MethodInfo reader) {
        String type = field.member().substring(field.member().indexOf(':') + 1);
        return type.startsWith("[")
                || type.startsWith("Ljava/util/")
                || (!type.equals("Ljava/lang/String;")
                        && !type.equals('L' + field.owner() + ';')
                        && reader.uses().stream()
                                .anyMatch(use -> use.how() == How.DISPATCH && type.equals('L' + use.owner() + ';')));
    }

    /**
     * Makes the readers of an object's fields depend on the part of an initialiser that makes such an object for callers
     * to use, as in {@code GOLD(10)}. Says whether the part does.
     */
    boolean linkConstant(Codebase side, MethodInfo part) {
        ClassInfo owner = Objects.requireNonNull(side.program().find(part.owner()));
        boolean offered = part.uses().stream()
                .anyMatch(use -> use.how() == How.WRITE_STATIC
                        && (owner.fields().getOrDefault(use.member(), Opcodes.ACC_PRIVATE) & Opcodes.ACC_PRIVATE) == 0);
        List<ClassInfo> made = part.uses().stream()
                .filter(use -> offered && use.how() == How.CREATE)
                .flatMap(use -> side.program().ancestors(use.owner()).stream())
                .flatMap(name -> Stream.ofNullable(side.program().included().get(name)))
                .toList();
        for (ClassInfo type : made) {
            Stream.concat(type.fields().keySet().stream(), Stream.of(ORDER)).forEach(member -> {
                link(STATE + type.name() + '.' + member, part.key(), 0);
                ofConstants.add(member);
            });
        }
        return !made.isEmpty();
    }

    /** Finishes what {@link #linkConstant} began. A switch asks for the order too, but is compiled not to depend on it. */
    void linkReadersOfConstants() {
        forEachUse(
                method -> !ofConstants.isEmpty(),
                use -> use.how() == How.READ && ofConstants.contains(use.member()),
                (method, use, field) -> link(method.key(), field, STATE_WEIGHT));
        forEachUse(
                method -> !ofConstants.isEmpty()
                        && method.uses().stream().noneMatch(use -> use.member().startsWith("$SwitchMap")),
                use -> use.member().equals("ordinal()I") || use.member().equals("compareTo(Ljava/lang/Enum;)I"),
                (method, use, field) -> link(method.key(), STATE + use.owner() + '.' + ORDER, STATE_WEIGHT));
    }

    /** Makes the readers of an instance field depend on those of its writers that pass a test. */
    void linkState(Predicate<MethodInfo> writers) {
        Set<String> members = new HashSet<>();
        forEachUse(writers, use -> use.how() == How.WRITE, (method, use, field) -> {
            link(field, method.key(), 0);
            members.add(use.member());
        });
        forEachUse(
                method -> !members.isEmpty(),
                use -> use.how() == How.READ && members.contains(use.member()),
                (method, use, field) -> link(method.key(), field, STATE_WEIGHT));
    }

    private interface FieldUser {
        void uses(MethodInfo method, Use use, String field);
    }

    private void forEachUse(Predicate<MethodInfo> methods, Predicate<Use> wanted, FieldUser user) {
        for (Codebase side : sides) {
            for (MethodInfo method : side.graph().methods().values()) {
                for (Use use : methods.test(method) ? method.uses() : List.<Use>of()) {
                    String field = wanted.test(use) ? field(STATE, side, use) : null;
                    if (field != null) {
                        user.uses(method, use, field);
                    }
                }
            }
        }
    }

    /** Every node that leads to a root. */
    public Map<String, Nearness> nearness(List<String> roots) {
        return spread(roots, backwards, Integer.MAX_VALUE);
    }

    /** The first so many nodes that the given ones lead to, the nearest first. */
    Set<String> reachedFrom(List<String> nodes, int limit) {
        return spread(nodes, forwards, limit).keySet();
    }

    /** Weights are small, so a list for each distance serves as the priority queue. */
    private static Map<String, Nearness> spread(List<String> roots, Map<String, List<Edge>> edges, int limit) {
        Map<String, Nearness> settled = new LinkedHashMap<>();
        List<List<Map.Entry<String, Nearness>>> waiting = new ArrayList<>(List.of(new ArrayList<>()));
        IntStream.range(0, roots.size())
                .forEach(i -> waiting.get(0).add(Map.entry(roots.get(i), new Nearness(0, i, false))));
        for (int distance = 0; distance < waiting.size(); distance++) {
            for (int i = 0; i < waiting.get(distance).size() && settled.size() < limit; i++) {
                String node = waiting.get(distance).get(i).getKey();
                Nearness here = waiting.get(distance).get(i).getValue();
                for (Edge edge : settled.putIfAbsent(node, here) == null
                        ? edges.getOrDefault(node, List.of())
                        : List.<Edge>of()) {
                    int further = distance + edge.weight();
                    while (waiting.size() <= further) {
                        waiting.add(new ArrayList<>());
                    }
                    if (!settled.containsKey(edge.node())) {
                        waiting.get(further)
                                .add(Map.entry(
                                        edge.node(),
                                        new Nearness(
                                                further, here.root(), here.throughState() || node.startsWith(STATE))));
                    }
                }
            }
        }
        return settled;
    }

    /** For every node that leads to a root, the indices of all the roots that it leads to. */
    public Map<String, BitSet> rootsReached(List<String> roots) {
        List<String> nodes = List.copyOf(nearness(roots).keySet());
        Map<String, BitSet> reached = new HashMap<>();
        nodes.forEach(node -> reached.put(node, new BitSet()));
        IntStream.range(0, roots.size())
                .forEach(i -> Objects.requireNonNull(reached.get(roots.get(i))).set(i));
        List<List<BitSet>> rows = new ArrayList<>();
        for (String node : calleesFirst(nodes, reached.keySet())) {
            List<BitSet> row = new ArrayList<>(List.of(Objects.requireNonNull(reached.get(node))));
            forwards.getOrDefault(node, List.of()).stream()
                    .map(edge -> reached.get(edge.node()))
                    .filter(Objects::nonNull)
                    .forEach(row::add);
            rows.add(row);
        }
        // In this order only a cycle takes another sweep.
        long total = 0;
        for (long before = -1; total != before; ) {
            before = total;
            total = 0;
            for (List<BitSet> row : rows) {
                row.forEach(row.get(0)::or);
                total += row.get(0).cardinality();
            }
        }
        return reached;
    }

    /** Some nodes in the order in which a depth-first walk among them leaves them. */
    private List<String> calleesFirst(List<String> nodes, Set<String> among) {
        List<String> order = new ArrayList<>();
        Set<String> entered = new HashSet<>();
        Deque<Map.Entry<String, Iterator<Edge>>> path = new ArrayDeque<>();
        path.push(Map.entry("", nodes.stream().map(node -> new Edge(node, 0)).iterator()));
        while (path.size() > 1 || path.element().getValue().hasNext()) {
            Iterator<Edge> edges = path.element().getValue();
            String next = edges.hasNext() ? edges.next().node() : null;
            if (next == null) {
                order.add(path.pop().getKey());
            } else if (among.contains(next) && entered.add(next)) {
                path.push(Map.entry(next, forwards.getOrDefault(next, List.of()).iterator()));
            }
        }
        return order;
    }
}
