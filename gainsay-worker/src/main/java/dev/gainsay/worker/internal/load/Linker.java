package dev.gainsay.worker.internal.load;

import dev.gainsay.worker.internal.world.DrawnSurroundings;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, for the description of a class or member, the real one on a side. */
public final class Linker {
    private final ClassLoader loader;
    private final IdentityHashMap<Object, Object> linked = new IdentityHashMap<>();

    private final Map<String, Optional<AccessibleObject>> declared = new HashMap<>();
    private final Map<Constructor<?>, Constructor<?>> subclasses = new HashMap<>();

    public Linker(ClassLoader loader) {
        this.loader = loader;
    }

    public ClassLoader loader() {
        return loader;
    }

    /** Throws a {@link LinkageError} if the side has none. */
    public Class<?> type(Class<?> described) {
        if (described.getClassLoader() == null) {
            return described;
        }
        Object type = linked.get(described);
        if (type == null) {
            try {
                type = Class.forName(described.getName(), false, loader);
            } catch (ClassNotFoundException e) {
                throw new LinkageError(described.getName(), e);
            }
            linked.put(described, type);
        }
        return (Class<?>) type;
    }

    /** Throws a {@link LinkageError} if the side has none. */
    public Member member(Member described) {
        Object member = linked.get(described);
        if (member == null) {
            member = described.getDeclaringClass().getClassLoader() == null
                    ? DrawnSurroundings.standIn(described)
                    : find(type(described.getDeclaringClass()), described);
            // That also spares every call the check of its caller.
            ((AccessibleObject) member).trySetAccessible();
            linked.put(described, member);
        }
        return (Member) member;
    }

    /** See {@link SubclassGenerator#extend}. Throws a {@link LinkageError} if the side's class cannot be extended so. */
    public Constructor<?> subclass(Constructor<?> described, List<Method> methods) {
        return subclasses.computeIfAbsent(described, any -> SubclassGenerator.extend(described, methods, loader));
    }

    /** The field or method of a class that has the given {@code toString}, made accessible; or null. */
    public @Nullable AccessibleObject declared(Class<?> describedOwner, String text) {
        Class<?> owner = type(describedOwner);
        return declared.computeIfAbsent(
                        text,
                        any -> Stream.<AccessibleObject>concat(
                                        Stream.of(owner.getDeclaredFields()), Stream.of(owner.getDeclaredMethods()))
                                .filter(member -> member.toString().equals(text) && member.trySetAccessible())
                                .findFirst())
                .orElse(null);
    }

    private Member find(Class<?> owner, Member described) {
        Class<?>[] parameters = described instanceof Executable executable
                ? Stream.of(executable.getParameterTypes()).map(this::type).toArray(Class<?>[]::new)
                : new Class<?>[0];
        try {
            try {
                return described instanceof Constructor
                        ? owner.getDeclaredConstructor(parameters)
                        : described instanceof Field
                                ? owner.getDeclaredField(described.getName())
                                : owner.getDeclaredMethod(described.getName(), parameters);
            } catch (NoSuchMethodException | NoSuchFieldException inherited) {
                return described instanceof Field
                        ? owner.getField(described.getName())
                        : owner.getMethod(described.getName(), parameters);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(described.toString(), e);
        }
    }

    /** Has a description stand for the like method of another class, for one that a side has moved or inherits. */
    public void redirect(Method described, Class<?> describedOwner) {
        for (Class<?> owner = type(describedOwner);
                owner != null && !linked.containsKey(described);
                owner = owner.getSuperclass()) {
            try {
                Member found = find(owner, described);
                ((AccessibleObject) found).trySetAccessible();
                linked.put(described, found);
            } catch (LinkageError higherUp) {
                // A method that is not public is found only in the class that declares it.
            }
        }
    }
}
