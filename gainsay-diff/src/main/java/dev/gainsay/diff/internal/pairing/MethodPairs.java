package dev.gainsay.diff.internal.pairing;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.pairing.BestMatches.Match;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.EntryPoints;
import dev.gainsay.diff.internal.select.Users;
import dev.gainsay.worker.internal.protocol.MemberMap.Relation;
import dev.gainsay.worker.internal.protocol.MemberMap.Successor;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Decides how each added method can stand in for the one that it replaced, without changing what the new side does. */
final class MethodPairs implements Opcodes {
    final Map<MethodName, Successor> successors = new LinkedHashMap<>();

    /** The old names of methods and private fields, by their owner, a dot and their key on the new side. */
    final Map<String, String> oldNames = new HashMap<>();

    final List<Bridge> bridges = new ArrayList<>();

    private final Codebase old;
    private final Codebase next;
    private final Predicate<String> reflectedOn;
    private final Similarity similarity;
    private final ClassNodes oldNodes;
    private final ClassNodes newNodes;

    /** The old signatures that are back, each after a class that may have it. Two ways back could override each other. */
    private final Set<String> restoredByName = new HashSet<>();

    /** The same, with the signature of the method that the bridge calls. */
    private final Map<String, String> restoredByBridge = new HashMap<>();

    private @Nullable Set<Object> lookedUp;

    MethodPairs(Codebase old, Codebase next) {
        this.old = old;
        this.next = next;
        oldNodes = new ClassNodes(old.files());
        newNodes = new ClassNodes(next.files());
        reflectedOn = Users.reflectedOn(old, next);
        oldNames.putAll(FieldPairs.oldNames(old, next, reflectedOn));
        similarity = new Similarity(old, next, Map.copyOf(oldNames));
        for (Match match : MethodMatches.find(old, next, similarity)) {
            MethodInfo was = Objects.requireNonNull(old.graph().methods().get(match.removed()));
            MethodInfo is = Objects.requireNonNull(next.graph().methods().get(match.added()));
            if (!oldNames.containsKey(is.key()) && !restoredByName.contains(was.key())) {
                relate(was, is);
            }
        }
    }

    static boolean looksUpByName(Use use) {
        return use.owner().startsWith("java/")
                && use.name()
                        .matches(
                                "get(Declared)?(Method|Field)|newUpdater|find(Virtual|Static\\w*|\\w+etter|VarHandle)");
    }

    private void relate(MethodInfo was, MethodInfo is) {
        CallAdapter adapter = new CallAdapter(oldNodes, was, next, newNodes, is);
        if (adapter.isPlainRename() && rename(was, is)) {
            return;
        } else if (MethodMatches.reach(old, was) == 0) {
            return;
        }
        Successor successor = was.is(ACC_ABSTRACT) ? ofAbstract(was, is) : adapter.successor();
        if (successor.relation() == Relation.BRIDGED && !canHoldBridge(was)) {
            successor = Successor.unfit(successor.name(), "its class has changed too much to call both alike");
        } else if (successor.relation() == Relation.BRIDGED && hidesLostOverride(was, is)) {
            successor = Successor.unfit(
                    successor.name(), "a method that overrode it, or that it overrode, has not followed");
        }
        if (successor.relation() == Relation.BRIDGED) {
            related(Set.of(was.owner()))
                    .forEach(type -> restoredByBridge.put(type + '.' + was.signature(), is.signature()));
            bridges.add(new Bridge(
                    oldNodes.type(was.owner()),
                    oldNodes.method(was),
                    newNodes.type(is.owner()),
                    newNodes.method(is),
                    successor));
        }
        // A constructor that only takes more, or other collaborators, is examined through its class's methods.
        boolean rewired = was.name().equals(MethodName.CONSTRUCTOR)
                && successor.relation() == Relation.UNFIT
                && (similarity.onlyGrew(was, is) || onlyStores(was));
        if (!rewired) {
            record(was, was.owner(), successor);
        }
    }

    private static boolean onlyStores(MethodInfo constructor) {
        return constructor.blocks().size() == 1
                && constructor.constants().isEmpty()
                && constructor.uses().stream()
                        .filter(Use::isCall)
                        .allMatch(use -> use.name().matches("<init>|requireNonNull"));
    }

    private Successor ofAbstract(MethodInfo was, MethodInfo is) {
        MethodName name = EntryPoints.name(is.owner(), is.signature());
        boolean moved = was.signature().equals(is.signature())
                && old.program().is(was.owner(), ACC_INTERFACE)
                && next.program().is(was.owner(), ACC_INTERFACE)
                && next.program().is(is.owner(), ACC_INTERFACE);
        return moved ? Successor.of(Relation.ANSWERED, name) : Successor.unfit(name, "it is abstract");
    }

    /** Under the old signature, two methods would be one again that are no longer so on the new side. */
    private boolean hidesLostOverride(MethodInfo was, MethodInfo is) {
        boolean virtual = !was.is(ACC_STATIC) && !was.name().equals(MethodName.CONSTRUCTOR);
        return virtual
                && related(Set.of(was.owner())).stream()
                        .anyMatch(type -> declares(type, was.signature())
                                || restoredByName.contains(type + '.' + was.signature())
                                || !restoredByBridge
                                        .getOrDefault(type + '.' + was.signature(), is.signature())
                                        .equals(is.signature()));
    }

    /** A class that is gone comes back only to hold static methods. */
    private boolean canHoldBridge(MethodInfo was) {
        if (next.subject().contains(was.owner())) {
            return old.program().is(was.owner(), ACC_INTERFACE)
                    == next.program().is(was.owner(), ACC_INTERFACE);
        }
        ClassInfo gone = Objects.requireNonNull(old.program().find(was.owner()));
        return was.is(ACC_STATIC)
                && next.program().find(was.owner()) == null
                && gone.outer() == null
                && !gone.is(ACC_INTERFACE)
                && gone.parents().equals(List.of("java/lang/Object"));
    }

    /** Gives a method its old name, with all that override it, unless that could change which one a call runs. */
    private boolean rename(MethodInfo was, MethodInfo is) {
        Set<String> declarers = new LinkedHashSet<>(Set.of(is.owner()));
        Set<String> family = Set.of();
        for (int known = 0; known < declarers.size(); ) {
            known = declarers.size();
            family = related(declarers);
            family.stream().filter(type -> declares(type, is.signature())).forEach(declarers::add);
        }
        boolean captures = family.stream()
                .anyMatch(type -> declares(type, was.signature())
                        || restoredByName.contains(type + '.' + was.signature())
                        || restoredByBridge.containsKey(type + '.' + was.signature()));
        boolean foreign = declarers.stream()
                .anyMatch(type -> !next.subject().contains(Nests.top(type))
                        || old.program().resolve(type, is.signature()) != null);
        if (captures || foreign || isLookedUp(was.name()) || isLookedUp(is.name())) {
            return false;
        } else if (!was.is(ACC_PRIVATE | ACC_ABSTRACT) && reflectedOn.test(was.owner())) {
            return false;
        }
        for (String declarer : declarers) {
            oldNames.put(declarer + '.' + is.signature(), was.name());
            next.graph().subtypes(declarer).forEach(type -> restoredByName.add(type + '.' + was.signature()));
            if (!is.is(ACC_PRIVATE)) {
                record(was, declarer, Successor.of(Relation.RENAMED, EntryPoints.name(declarer, is.signature())));
            }
        }
        return true;
    }

    /** The subclasses of some classes on the new side, and all the ancestors of those. */
    private Set<String> related(Set<String> types) {
        return types.stream()
                .flatMap(type -> next.graph().subtypes(type).stream())
                .flatMap(type -> next.program().ancestors(type).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private boolean declares(String type, String signature) {
        ClassInfo found = next.program().find(type);
        return found != null && found.methods().containsKey(signature);
    }

    private boolean isLookedUp(String name) {
        if (lookedUp == null) {
            lookedUp = next.graph().methods().values().stream()
                    .filter(method -> method.uses().stream().anyMatch(MethodPairs::looksUpByName))
                    .flatMap(method -> method.constants().stream())
                    .collect(Collectors.toSet());
        }
        return lookedUp.contains(name);
    }

    /** Also under the classes that inherit it, by which a caller may know it. */
    private void record(MethodInfo was, String owner, Successor successor) {
        successors.put(EntryPoints.name(owner, was.signature()), successor);
        if (successor.relation() == Relation.RENAMED || successor.relation() == Relation.BRIDGED) {
            for (String type : old.graph().subtypes(owner)) {
                if (!was.name().equals(MethodName.CONSTRUCTOR)
                        && next.subject().contains(type)
                        && next.program().resolve(type, was.signature()) == null) {
                    successors.putIfAbsent(EntryPoints.name(type, was.signature()), successor);
                }
            }
        }
    }
}
