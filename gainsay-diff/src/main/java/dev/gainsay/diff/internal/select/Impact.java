package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.select.DependencyGraph.Nearness;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Which nodes of the graph depend on which changes. What is <em>certain</em> follows calls and fields, and makes the lines
 * that accept a change. What is only <em>possible</em> is added by {@link #widen}, and selects more methods.
 */
final class Impact {
    /** Far enough for a constant that is a lambda which reads a changed field. */
    private static final int NEAR_A_BUILDER = 4;

    /** The methods that serialisation calls by their names. */
    static final Set<String> SERIAL_HOOKS =
            Set.of("readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace");

    final List<Change> changes;
    final DependencyGraph graph;

    /** See {@link Changes#misdirected}. */
    final Set<String> misdirected;

    /** The changes that a proof about a method's own code would not see. */
    final BitSet beyondProof = new BitSet();

    /** The parts of initialisers that set a field which no method reads. A proof about their class's methods says nothing of it. */
    final BitSet unread = new BitSet();

    private final Codebase old;
    private final Codebase next;
    private final Map<String, BitSet> certain;
    private final IdentityHashMap<Doubt, BitSet> raised = new IdentityHashMap<>();
    private Map<String, Nearness> nearness;
    private Map<String, BitSet> fed;
    private Map<String, BitSet> possible;
    private boolean widened;

    /** With {@code ofMutators}, the readers of a field depend on every changed method that writes it. */
    Impact(
            Codebase old,
            Codebase next,
            DependencyGraph graph,
            List<Change> found,
            Set<String> misdirected,
            boolean ofMutators) {
        this.old = old;
        this.next = next;
        this.graph = graph;
        this.misdirected = misdirected;
        changes = new ArrayList<>(found);
        graph.linkState(method -> misdirected.contains(method.key()));
        Map<String, Nearness> byCalls = graph.nearness(roots());
        graph.linkState(method -> storesChange(method, byCalls.get(method.key()), ofMutators));
        passBuildersOn(byCalls);
        linkConstants();
        nearness = graph.nearness(roots());
        nearness.putAll(byCalls);
        preferOwnChanges();
        certain = graph.rootsReached(roots());
        fed = certain;
        possible = certain;
    }

    private List<String> roots() {
        return changes.stream().map(Change::key).toList();
    }

    /** The changes in the code under examination, and not in its dependencies. */
    BitSet own() {
        BitSet own = new BitSet();
        IntStream.range(0, changes.size()).filter(this::isOwn).forEach(own::set);
        return own;
    }

    boolean isOwn(int change) {
        String nest = Nests.top(changes.get(change).method().owner());
        return next.isOwn(nest) || old.isOwn(nest);
    }

    /** A method that calls a changed dependency on its way to the project's own change is steered to the latter. */
    private void preferOwnChanges() {
        BitSet own = own();
        if (own.cardinality() < changes.size()) {
            Set<String> changed = Set.copyOf(roots());
            // Another root keeps its index, and has a name that leads nowhere.
            graph.nearness(IntStream.range(0, changes.size())
                            .mapToObj(i -> own.get(i) ? changes.get(i).key() : "")
                            .toList())
                    .forEach((node, near) -> {
                        if (own.get(near.root()) && !changed.contains(node)) {
                            nearness.put(node, near);
                        }
                    });
        }
    }

    /** A changed mutator is examined itself, so its readers are selected only when the user asks for a method. */
    private boolean storesChange(MethodInfo writer, @Nullable Nearness near, boolean ofMutators) {
        return near != null
                && (isOfBuilder(writer)
                        ? near.distance() <= NEAR_A_BUILDER
                        : near.distance() <= 1 && (ofMutators || isPartOfMaking(writer)));
    }

    /** A constructor, or a method that a container calls straight after one. */
    private boolean isPartOfMaking(MethodInfo method) {
        Stream<String> annotations = Stream.of(old, next)
                .flatMap(side -> Stream.ofNullable(side.program().find(method.owner())))
                .flatMap(owner ->
                        Stream.ofNullable(owner.declarations().members().get(method.signature())))
                .flatMap(declaration -> declaration.annotations().stream())
                .map(written -> written.replaceFirst("[( ].*", ""));
        return method.name().equals(MethodName.CONSTRUCTOR)
                || (method.descriptor().startsWith("()") && NameGuesses.startsBean(method.name(), annotations));
    }

    /** A builder of text is a thing in itself, and is not nested in what it builds. */
    private static boolean isOfBuilder(MethodInfo method) {
        return method.owner().endsWith("Builder") && method.owner().contains("$");
    }

    /** What a builder stores shows only in the methods of what it builds, after a constructor has copied it. */
    private void passBuildersOn(Map<String, Nearness> byCalls) {
        Map<String, Nearness> byState = graph.nearness(roots());
        Predicate<MethodInfo> readsStored = method -> {
            Nearness near = byState.get(method.key());
            return near != null && !near.equals(byCalls.get(method.key()));
        };
        // A constructor may be handed the builder's fields one by one, and then depends on the method that does so.
        Set<String> handedFields = new HashSet<>();
        for (MethodInfo build :
                graph.methods().filter(Impact::isOfBuilder).filter(readsStored).toList()) {
            for (Use use : build.uses()) {
                if (use.name().equals(MethodName.CONSTRUCTOR)
                        && !use.member().contains("Builder;")
                        && build.owner().startsWith(use.owner() + '$')) {
                    String constructor = use.owner() + '.' + use.member();
                    graph.link(constructor, build.key(), 1);
                    handedFields.add(constructor);
                }
            }
        }
        graph.linkState(method -> handedFields.contains(method.key())
                || (readsStored.test(method)
                        && method.name().equals(MethodName.CONSTRUCTOR)
                        && method.descriptor().matches(".*\\$\\w*Builder;.*")));
    }

    private void linkConstants() {
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            boolean makesConstant =
                    change.isOfInitialiser() && change.isOnBothSides() && graph.linkConstant(next, change.method());
            beyondProof.set(i, makesConstant || change.resource() != null);
        }
        graph.linkReadersOfConstants();
    }

    /**
     * Adds what is only possible: the doubts, and the ways to a change that no instruction spells out.
     *
     * @param met the changes that the methods to be examined are certain to depend on
     */
    void widen(List<Doubt> doubts, BitSet met, Users users, InitialiserChanges initialisers) {
        changes.stream()
                .filter(Impact::isOfWrittenInitialiser)
                .forEach(part -> link(initialisers.fieldsAtStake(part.method()), part.key()));
        fed = widened ? graph.rootsReached(roots()) : certain;
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            if (!met.get(i) && isOfWrittenInitialiser(change) && mayFailOrAct(change)) {
                link(users.ofClass(change.method().owner()), change.key());
                unread.set(i, change.isOnBothSides() && !change.isOfTrailingBlock());
            } else if (!met.get(i) && !change.isData() && !change.isCompilers()) {
                Set<String> reflecting = users.reflectingOn(change.method().owner());
                link(reflecting, change.key());
                beyondProof.set(i, !reflecting.isEmpty());
            }
        }
        linkCallbacks(met, users);
        doubts.forEach(this::raise);
        if (widened) {
            Map<String, Nearness> wider = graph.nearness(roots());
            wider.putAll(nearness);
            nearness = wider;
            possible = graph.rootsReached(roots());
        }
    }

    private static boolean isOfWrittenInitialiser(Change change) {
        return change.isOfInitialiser() && !change.method().name().startsWith(MethodInfo.INITIALISER + '$');
    }

    /** A field that was only added or removed, and is there for callers, is listed as that. */
    private boolean mayFailOrAct(Change part) {
        MethodInfo method = part.method();
        ClassInfo owner =
                (part.next() == null ? old : next).program().included().get(method.owner());
        boolean offered = owner != null
                && method.uses().stream()
                        .filter(use -> use.isOfStaticField() && method.name().endsWith('>' + use.name()))
                        .anyMatch(use -> (owner.fields().getOrDefault(use.member(), 0) & Opcodes.ACC_PUBLIC) != 0);
        return !offered && (part.isOnBothSides() || method.uses().stream().anyMatch(Use::isCall));
    }

    /**
     * The JDK calls methods such as {@code equals} on objects that it is given, so whoever makes one may depend on them. That
     * matters where the method is not examined itself, and for {@code hashCode}, whose number is no finding.
     */
    private void linkCallbacks(BitSet met, Users users) {
        for (Codebase side : List.of(old, next)) {
            for (MethodInfo method : side.graph().methods().values()) {
                BitSet its = certain.get(method.key());
                boolean unseen = its != null
                        && (method.signature().equals("hashCode()I")
                                ? nearness(List.of(method.key())).distance() <= 1
                                : its.stream().anyMatch(change -> !met.get(change)));
                if (unseen && side.overridesOutside(method)) {
                    link(users.creating(method.owner()), method.key());
                }
            }
        }
    }

    private void link(Collection<String> users, String node) {
        users.forEach(user -> graph.link(user, node, 1));
        widened |= !users.isEmpty();
    }

    private void raise(Doubt doubt) {
        BitSet own = new BitSet();
        for (String user : doubt.users()) {
            MethodInfo before = old.graph().methods().get(user);
            if (before != null) {
                own.set(changes.size());
                beyondProof.set(changes.size(), !doubt.provable());
                changes.add(
                        new Change(user, before, next.graph().methods().get(user), doubt.file(), doubt.difference()));
            }
        }
        raised.put(doubt, own);
        widened |= !own.isEmpty();
    }

    /** The changes that stand for a doubt, one at each of its users. */
    BitSet changesOf(Doubt doubt) {
        return raised.getOrDefault(doubt, new BitSet());
    }

    /** The changes that stand for any doubt. */
    BitSet doubtful() {
        BitSet all = new BitSet();
        raised.values().forEach(all::or);
        return all;
    }

    Map<String, Nearness> nearness() {
        return nearness;
    }

    /** Of the nearest of some nodes, which must lead to a change. One that is certain to comes first. */
    Nearness nearness(Collection<String> nodes) {
        boolean anyCertain = nodes.stream().anyMatch(certain::containsKey);
        return nodes.stream()
                .filter(node -> !anyCertain || certain.containsKey(node))
                .flatMap(node -> Stream.ofNullable(nearness.get(node)))
                .min(Comparator.comparingInt(Nearness::distance))
                .orElseThrow();
    }

    BitSet certain(Collection<String> nodes) {
        return union(certain, nodes);
    }

    BitSet possible(Collection<String> nodes) {
        return union(possible, nodes);
    }

    /** By node, the changes that its value comes from: the certain ones, and the initialisers that fill it on their way. */
    Map<String, BitSet> fed() {
        return fed;
    }

    BitSet fed(Collection<String> nodes) {
        return union(fed, nodes);
    }

    private static BitSet union(Map<String, BitSet> reached, Collection<String> nodes) {
        BitSet all = new BitSet();
        nodes.forEach(node -> all.or(reached.getOrDefault(node, all)));
        return all;
    }

    /** The nodes near a change that is no code, and that only a run can show. */
    Set<String> nearUnprobed() {
        Map<String, Nearness> near = graph.nearness(IntStream.range(0, changes.size())
                .filter(change -> beyondProof.get(change) && changes.get(change).resource() != null)
                .mapToObj(change -> changes.get(change).key())
                .toList());
        near.values().removeIf(each -> each.distance() > DependencyGraph.STATE_WEIGHT);
        return near.keySet();
    }

    /** Of some changes, on one side. An edit to any of them gives another. */
    long fingerprint(BitSet some, boolean onOld) {
        return some.stream()
                .mapToLong(change -> changes.get(change).fingerprint(onOld))
                .sum();
    }
}
