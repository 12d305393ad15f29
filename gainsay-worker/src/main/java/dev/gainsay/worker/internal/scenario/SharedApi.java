package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes and members that every side offers, so that code made of them compiles against each. They are described
 * by the first side's classes, from a loader in which no code ever runs.
 */
public final class SharedApi {
    private final List<ClassLoader> loaders;
    private final @Nullable String inPackage;
    private final Set<String> examined;
    private final Map<Class<?>, Boolean> nameable = new HashMap<>();
    private final Map<Class<?>, List<Member>> declared = new HashMap<>();
    private final Map<Class<?>, List<Method>> callable = new HashMap<>();

    /**
     * The API that some loaders share.
     *
     * @param inPackage the package from which the code will be called, if it matters
     * @param examined the binary names of the classes whose own code is under examination
     */
    public SharedApi(List<ClassLoader> loaders, @Nullable String inPackage, Set<String> examined) {
        this.examined = examined;
        this.loaders = loaders;
        this.inPackage = inPackage;
    }

    public static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Whether a class is of a library that the code only uses. */
    public boolean isOfLibrary(Class<?> type) {
        return !isJdk(type)
                && !examined.contains(TypeIndex.topLevel(type.getName()))
                && !examined.contains(type.getName());
    }

    /** The description of a class that code can name, or null. */
    public @Nullable Class<?> find(String name) {
        Class<?> type = load(name, loaders.get(0));
        return type != null && canName(type) ? type : null;
    }

    /** A class as the last side has it, or null. */
    @Nullable
    Class<?> newest(String name) {
        return load(name, loaders.get(loaders.size() - 1));
    }

    /** The description of any class, or null. */
    @Nullable
    Class<?> described(String name) {
        return load(name, loaders.get(0));
    }

    private static @Nullable Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }

    public boolean canName(Class<?> type) {
        if (type.isArray()) {
            return canName(type.getComponentType());
        }
        return type.isPrimitive()
                || nameable.computeIfAbsent(
                        type, any -> loaders.stream().allMatch(loader -> isVisible(load(type.getName(), loader))));
    }

    private boolean isVisible(@Nullable Class<?> type) {
        try {
            return type != null
                    && type.getCanonicalName() != null
                    && type.getModule().isExported(type.getPackageName())
                    && isVisible(type.getModifiers(), type)
                    && (type.getDeclaringClass() == null || isVisible(type.getDeclaringClass()));
        } catch (LinkageError incomplete) {
            return false;
        }
    }

    private boolean isVisible(int modifiers, Class<?> owner) {
        return Modifier.isPublic(modifiers)
                || (!Modifier.isPrivate(modifiers) && owner.getPackageName().equals(inPackage));
    }

    /** The constructors, methods and fields that a class itself declares, in a stable order. */
    public List<Member> declared(Class<?> type) {
        List<Member> members = declared.get(type);
        if (members == null) {
            Set<String> common = new HashSet<>();
            members = visibleMembers(type);
            members.forEach(member -> common.add(signature(member)));
            for (ClassLoader loader : isJdk(type) ? List.<ClassLoader>of() : loaders.subList(1, loaders.size())) {
                Set<String> offered = new HashSet<>();
                Class<?> other = load(type.getName(), loader);
                for (Class<?> ancestor : other == null ? List.<Class<?>>of() : ancestors(other)) {
                    visibleMembers(ancestor).stream()
                            .filter(member -> ancestor == other || !(member instanceof Constructor))
                            .forEach(member -> offered.add(signature(member)));
                }
                common.retainAll(offered);
            }
            members = members.stream()
                    .filter(member -> common.contains(signature(member)) && isCallable(member))
                    .sorted(Comparator.comparing(Member::getName)
                            .thenComparingInt(SharedApi::arity)
                            .thenComparing(SharedApi::signature))
                    .toList();
            declared.put(type, members);
        }
        return members;
    }

    /** A class as each side that has it has it. */
    List<Class<?>> onEachSide(Class<?> type) {
        return loaders.stream()
                .<Class<?>>flatMap(loader -> Stream.ofNullable(load(type.getName(), loader)))
                .toList();
    }

    public boolean hasSeveralSides() {
        return loaders.size() > 1;
    }

    /** The classes that code can name, and that a class extends on some sides and not on others. */
    public List<Class<?>> unsharedSuperclasses(Class<?> type) {
        List<Class<?>> sides = onEachSide(type);
        return sides.stream()
                .flatMap(side -> ancestors(side).stream())
                .filter(ancestor -> !ancestor.isInterface())
                .collect(Collectors.groupingBy(Class::getName, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(extended -> extended.getValue() < sides.size())
                .<Class<?>>flatMap(extended -> Stream.ofNullable(find(extended.getKey())))
                .toList();
    }

    /** For each side, the constructor of a class. Empty unless every side has just one, and code can call it. */
    List<Constructor<?>> soleConstructors(Class<?> type) {
        List<Constructor<?>> sole = new ArrayList<>();
        for (ClassLoader loader : loaders) {
            Class<?> side = load(type.getName(), loader);
            if (side == null
                    || Modifier.isAbstract(side.getModifiers())
                    || (side.isMemberClass() && !Modifier.isStatic(side.getModifiers()))) {
                return List.of();
            }
            Constructor<?>[] all = side.getDeclaredConstructors();
            if (all.length != 1 || !isVisible(all[0].getModifiers(), side)) {
                return List.of();
            }
            sole.add(all[0]);
        }
        return sole;
    }

    /** The instance methods that a class declares or inherits from outside the JDK, or for one of the JDK from within. */
    public List<Method> methods(Class<?> type) {
        List<Method> methods = callable.get(type);
        if (methods == null) {
            Map<String, Method> byParameters = new LinkedHashMap<>();
            for (Class<?> ancestor : ancestors(type)) {
                for (Member member : isJdk(ancestor) == isJdk(type) && ancestor != Object.class
                        ? declared(ancestor)
                        : List.<Member>of()) {
                    if (member instanceof Method method && !Members.isStatic(method)) {
                        byParameters.putIfAbsent(
                                method.getName() + Arrays.toString(method.getParameterTypes()), method);
                    }
                }
            }
            methods = List.copyOf(byParameters.values());
            callable.put(type, methods);
        }
        return methods;
    }

    /** A class, its superclasses, then its interfaces. */
    public static List<Class<?>> ancestors(Class<?> type) {
        List<Class<?>> all = new ArrayList<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            all.add(each);
        }
        for (int i = 0; i < all.size(); i++) {
            Stream.of(all.get(i).getInterfaces())
                    .filter(parent -> !all.contains(parent))
                    .forEach(all::add);
        }
        return all;
    }

    private List<Member> visibleMembers(Class<?> type) {
        try {
            return Stream.<Member[]>of(
                            type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                    .flatMap(Stream::of)
                    .filter(member -> !member.isSynthetic() && isVisible(member.getModifiers(), type))
                    .toList();
        } catch (LinkageError needsAbsentClass) {
            return List.of();
        }
    }

    private boolean isCallable(Member member) {
        Class<?> owner = member.getDeclaringClass();
        if (member instanceof Constructor && (Modifier.isAbstract(owner.getModifiers()) || owner.isEnum())) {
            return false;
        }
        return !(member instanceof Executable executable)
                || Stream.of(executable.getParameterTypes()).allMatch(this::canName);
    }

    /** What a member yields. */
    static Class<?> result(Member member) {
        if (member instanceof Method method) {
            return method.getReturnType();
        }
        return member instanceof Field field ? field.getType() : member.getDeclaringClass();
    }

    static int arity(Member member) {
        return member instanceof Executable executable ? executable.getParameterCount() : 0;
    }

    /** Equal for a member and its namesake on another side. */
    public static String signature(Member member) {
        StringBuilder text = new StringBuilder(Members.isStatic(member) ? "static " : "").append(member.getName());
        if (member instanceof Executable executable) {
            text.append('(');
            for (Class<?> parameter : executable.getParameterTypes()) {
                text.append(parameter.getName()).append(',');
            }
        }
        return text.append(':').append(result(member).getName()).toString();
    }
}
