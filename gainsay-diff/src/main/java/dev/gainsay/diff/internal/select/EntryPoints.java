package dev.gainsay.diff.internal.select;

import dev.gainsay.bytecode.internal.program.ClassInfo;
import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Lists the methods that a caller can call. An inherited one is listed once, under the highest public class that has it. */
public final class EntryPoints {
    /**
     * A method as one class offers it on each side, if it does.
     *
     * @param open whether code in any package can call it
     */
    record Entry(
            String owner,
            @Nullable MethodInfo old,
            @Nullable MethodInfo next,
            boolean open) {
        MethodInfo method() {
            return Objects.requireNonNull(next == null ? old : next);
        }

        MethodName name() {
            return EntryPoints.name(owner, method().signature());
        }

        /** The class in whose package a call that is not open must be made: for a hook, the one that it is inherited from. */
        String callableFrom() {
            return Stream.of(old, next)
                    .filter(method -> method != null && method.is(Opcodes.ACC_PROTECTED))
                    .map(MethodInfo::owner)
                    .filter(declarer -> !declarer.equals(owner))
                    .findFirst()
                    .orElse(owner);
        }

        /** Whether one call fits both sides. */
        boolean isComparable() {
            return old != null && next != null && old.is(Opcodes.ACC_STATIC) == next.is(Opcodes.ACC_STATIC);
        }
    }

    private final Codebase old;
    private final Codebase next;
    private final Filter filter;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Entry> ofHosts = new ArrayList<>();
    private final List<Entry> hooks = new ArrayList<>();

    /** By signature, the methods of classes that a caller cannot name, and gets at by dispatch. */
    private final Map<String, List<MethodInfo>> hidden = new HashMap<>();

    EntryPoints(Codebase old, Codebase next, Filter filter) {
        this.old = old;
        this.next = next;
        this.filter = filter;
        for (String owner : Changes.union(next.callable(), old.callable())) {
            if (filter.mayWant(owner) && (old.isVisible(owner, false) || next.isVisible(owner, false))) {
                Stream.concat(next.methodsOf(owner), old.methodsOf(owner))
                        .filter(method -> !method.is(Opcodes.ACC_SYNTHETIC | Opcodes.ACC_PRIVATE)
                                && filter.admits(owner, method.name()))
                        .map(MethodInfo::signature)
                        .distinct()
                        .forEach(signature -> add(owner, signature));
            }
        }
        Stream.of(next, old)
                .flatMap(side -> side.graph().methods().values().stream())
                .filter(method ->
                        !method.signature().startsWith("<") && !method.is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE))
                .filter(method -> !old.isVisible(method.owner(), true) || !next.isVisible(method.owner(), true))
                .forEach(method -> hidden.computeIfAbsent(method.signature(), any -> new ArrayList<>())
                        .add(method));
    }

    List<Entry> list() {
        return entries;
    }

    /** The public methods of the hosts that the code plugs into. */
    List<Entry> ofHosts() {
        return ofHosts;
    }

    /** The protected methods of a library or the JDK that only one side overrides. It is the library that calls them. */
    List<Entry> hooks() {
        return hooks;
    }

    List<MethodName> names() {
        return Stream.of(entries, ofHosts, hooks)
                .flatMap(List::stream)
                .map(Entry::name)
                .toList();
    }

    /** The methods that a call of an entry point may run: its own, and the hidden overrides that pass a test. */
    List<String> nodes(Entry entry, Predicate<String> wanted) {
        Stream<MethodInfo> overrides = hidden.getOrDefault(entry.method().signature(), List.of()).stream()
                .filter(method -> wanted.test(method.key())
                        && (next.program().find(method.owner()) == null ? old : next)
                                .program()
                                .ancestors(method.owner())
                                .contains(entry.owner()));
        return Stream.concat(Stream.of(entry.next(), entry.old()).filter(Objects::nonNull), overrides)
                .map(MethodInfo::key)
                .distinct()
                .toList();
    }

    public static MethodName name(String owner, String signature) {
        int open = signature.indexOf('(');
        return new MethodName(
                owner.replace('/', '.'),
                signature.substring(0, open),
                Stream.of(Type.getArgumentTypes(signature.substring(open)))
                        .map(Type::getClassName)
                        .toList());
    }

    private void add(String owner, String signature) {
        Entry entry = entry(owner, signature, true);
        if (entry.old() == null && entry.next() == null) {
            entry = entry(owner, signature, false);
            if (entry.old() == null || entry.next() == null) {
                addHook(entry, signature);
                return;
            }
        }
        boolean ofHost = !next.subject().contains(owner) && !old.subject().contains(owner);
        if (ofHost && entry.open() && entry.isComparable() && !isListedHigher(entry, signature)) {
            ofHosts.add(entry);
        } else if (!ofHost && !isListedHigher(entry, signature)) {
            entries.add(entry);
        }
    }

    /** Adds a method that one side declares, if the other inherits it as a protected one from outside. */
    private void addHook(Entry lone, String signature) {
        MethodInfo own = lone.old() == null ? lone.next() : lone.old();
        Codebase other = lone.old() == null ? old : next;
        String owner = lone.owner();
        MethodInfo inherited = other.isVisible(owner, false) ? other.program().resolve(owner, signature) : null;
        if (own != null
                && own.owner().equals(owner)
                && next.subject().contains(owner)
                && inherited != null
                && inherited.is(Opcodes.ACC_PROTECTED)
                && !inherited.is(Opcodes.ACC_STATIC | Opcodes.ACC_ABSTRACT)
                && !inherited.signature().startsWith("<")
                && !other.isOwn(Nests.top(inherited.owner()))) {
            hooks.add(
                    lone.old() == null
                            ? new Entry(owner, inherited, own, false)
                            : new Entry(owner, own, inherited, false));
        }
    }

    private Entry entry(String owner, String signature, boolean open) {
        return new Entry(owner, offered(old, owner, signature, open), offered(next, owner, signature, open), open);
    }

    private boolean isListedHigher(Entry entry, String signature) {
        MethodInfo method = entry.method();
        Codebase side = entry.next() == null ? old : next;
        if (method.owner().equals(entry.owner())) {
            return false;
        }
        return side.program().ancestors(entry.owner()).stream()
                .skip(1)
                .filter(ancestor -> side.callable().contains(ancestor) && filter.wants(ancestor, method.name()))
                .map(ancestor -> entry(ancestor, signature, entry.open()))
                .anyMatch(higher -> (entry.old() == null || isSame(higher.old(), entry.old()))
                        && (entry.next() == null || isSame(higher.next(), entry.next())));
    }

    private static boolean isSame(@Nullable MethodInfo one, MethodInfo other) {
        return one != null && one.owner().equals(other.owner());
    }

    private static @Nullable MethodInfo offered(Codebase side, String owner, String signature, boolean open) {
        ClassInfo type = side.program().find(owner);
        MethodInfo method = side.isVisible(owner, open) ? side.program().resolve(owner, signature) : null;
        if (type == null
                || method == null
                || method.is(Opcodes.ACC_PRIVATE)
                || (open && !method.is(Opcodes.ACC_PUBLIC))) {
            return null;
        } else if (method.name().equals(MethodName.CONSTRUCTOR)) {
            boolean inner = type.outer() != null && !type.is(Opcodes.ACC_STATIC);
            return type.is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_ENUM) || inner ? null : method;
        } else if (method.is(Opcodes.ACC_SYNTHETIC)) {
            // A bridge to a narrower signature is listed as that. One that only makes a method public stands for it.
            return method.uses().stream().anyMatch(use -> use.member().equals(signature)) ? method : null;
        }
        ClassInfo declarer = side.program().find(method.owner());
        boolean uninherited = method.is(Opcodes.ACC_STATIC) && declarer != null && declarer.is(Opcodes.ACC_INTERFACE);
        boolean foreign =
                !method.is(Opcodes.ACC_PUBLIC) && !packageOf(method.owner()).equals(packageOf(owner));
        return !method.owner().equals(owner) && (uninherited || foreign) ? null : method;
    }

    static String packageOf(String type) {
        return type.substring(0, Math.max(0, type.lastIndexOf('/'))).replace('/', '.');
    }
}
