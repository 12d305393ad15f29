package dev.gainsay.bytecode.internal.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Who extends whom, and which member a name means, by the JVM's rules. Classes go by their internal names. */
public abstract class Hierarchy {
    private final Map<String, Set<String>> ancestors = new HashMap<>();

    /** A damaged class path can have a class that extends itself. */
    private final Set<String> climbing = new HashSet<>();

    /** A class's superclass, if it has one, then its interfaces. */
    protected abstract List<String> supertypes(String name);

    /** Whether a class exists, and has any of these access flags. */
    public abstract boolean is(String name, int flags);

    protected static List<String> supertypes(ClassNode type) {
        return Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                .toList();
    }

    /** A class, its superclasses, then its interfaces with each before its own parents. Accepted lines hash this order. */
    public final Set<String> ancestors(String name) {
        Set<String> known = ancestors.get(name);
        if (known != null || !climbing.add(name)) {
            return known == null ? Set.of() : known;
        }
        try {
            Set<String> all = new LinkedHashSet<>(List.of(name));
            for (String parent : supertypes(name)) {
                for (String ancestor : ancestors(parent)) {
                    if (is(ancestor, Opcodes.ACC_INTERFACE)) {
                        all.remove(ancestor);
                    }
                    all.add(ancestor);
                }
            }
            ancestors.put(name, all);
            return all;
        } finally {
            climbing.remove(name);
        }
    }

    /**
     * The field that a class declares or inherits. An interface's comes before a superclass's.
     *
     * @param declared gives a class's own such field, if it has one
     */
    protected final <F> @Nullable F findField(String owner, Function<String, @Nullable F> declared) {
        F own = declared.apply(owner);
        List<String> parents = own == null ? supertypes(owner) : List.<String>of();
        return Stream.concat(parents.stream().skip(1), parents.stream().limit(1))
                .filter(parent -> !ancestors(parent).contains(owner))
                .flatMap(parent -> Stream.ofNullable(findField(parent, declared)))
                .findFirst()
                .orElse(own);
    }

    /**
     * The method that a class declares or inherits from a superclass, or else the most specific of its interfaces'.
     *
     * @param declared gives a class's own such method, if it has one
     */
    protected final <M> List<M> findMethods(
            String owner, Function<String, @Nullable M> declared, ToIntFunction<M> access) {
        List<M> offered = new ArrayList<>();
        Set<String> overridden = new HashSet<>();
        for (String name : ancestors(owner)) {
            M method = declared.apply(name);
            if (method != null && (name.equals(owner) || !is(name, Opcodes.ACC_INTERFACE))) {
                return List.of(method);
            } else if (method != null
                    && (access.applyAsInt(method) & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0
                    && !overridden.contains(name)) {
                offered.add(method);
                overridden.addAll(ancestors(name));
            }
        }
        return offered;
    }
}
