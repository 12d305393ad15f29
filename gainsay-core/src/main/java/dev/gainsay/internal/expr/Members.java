package dev.gainsay.internal.expr;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds members of the JDK that are known to exist, and answers questions about signatures. */
public final class Members {
    /** An order that is the same in every JVM, which reflection's is not. */
    public static final Comparator<Member> STABLE_ORDER = Comparator.comparing(Member::getName)
            .thenComparingInt(member -> member instanceof Executable executable ? executable.getParameterCount() : -1)
            .thenComparing(Member::toString);

    /** Reflection makes a new copy each time, which is slow, and which a map by identity takes for another member. */
    private static final ClassValue<Map<List<?>, Executable>> FOUND = new ClassValue<>() {
        @Override
        protected Map<List<?>, Executable> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    private Members() {}

    public static Method method(Class<?> owner, String name, Class<?>... parameters) {
        return (Method) FOUND.get(owner)
                .computeIfAbsent(List.of(name, List.of(parameters)), any -> findMethod(owner, name, parameters));
    }

    private static Method findMethod(Class<?> owner, String name, Class<?>[] parameters) {
        try {
            return owner.getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public static Constructor<?> constructor(Class<?> owner, Class<?>... parameters) {
        return (Constructor<?>)
                FOUND.get(owner).computeIfAbsent(List.of(parameters), any -> findConstructor(owner, parameters));
    }

    private static Constructor<?> findConstructor(Class<?> owner, Class<?>[] parameters) {
        try {
            return owner.getDeclaredConstructor(parameters);
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public static Constructor<?> canonicalConstructor(Class<?> record) {
        return constructor(
                record,
                Arrays.stream(record.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new));
    }

    public static Field field(Class<?> owner, String name) {
        try {
            return owner.getField(name);
        } catch (NoSuchFieldException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    public static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }

    /** Whether a member is the constructor of an inner class, whose first argument is the enclosing object. */
    public static boolean isInnerConstructor(Member member) {
        Class<?> owner = member.getDeclaringClass();
        return member instanceof Constructor && !Modifier.isStatic(owner.getModifiers()) && owner.isMemberClass();
    }

    /** The generic type of a parameter. Reflection gives raw types for all of an inner class's constructor. */
    public static Type parameterType(Executable member, int index) {
        Type[] declared = member.getGenericParameterTypes();
        return index > 0 && declared.length == member.getParameterCount() - 1 && isInnerConstructor(member)
                ? declared[index - 1]
                : member.getParameters()[index].getParameterizedType();
    }

    /** The box of a primitive type, or the type itself. */
    public static Class<?> boxed(Class<?> type) {
        return type.isPrimitive()
                ? java.lang.invoke.MethodType.methodType(type).wrap().returnType()
                : type;
    }

    /** The primitive type of a box, or the type itself. */
    public static Class<?> unboxed(Class<?> type) {
        return java.lang.invoke.MethodType.methodType(type).unwrap().returnType();
    }

    /** The methods that an implementation of an interface must supply. */
    public static List<Method> abstractMethods(Class<?> type) {
        return Arrays.stream(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()) && !isOfObject(method))
                .sorted(STABLE_ORDER)
                .toList();
    }

    /** Whether every object has a public method with this signature. */
    public static boolean isOfObject(Method method) {
        return switch (method.getName()) {
            case "toString", "hashCode", "getClass", "notify", "notifyAll" -> method.getParameterCount() == 0;
            case "equals" -> Arrays.equals(method.getParameterTypes(), new Class<?>[] {Object.class});
            default -> method.getDeclaringClass() == Object.class;
        };
    }
}
