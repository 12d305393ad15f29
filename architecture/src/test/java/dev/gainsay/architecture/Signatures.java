package dev.gainsay.architecture;

import static java.util.stream.Collectors.joining;

import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Says what a type promises its users, as a line for each promise. So a compatible change only adds lines, and one that
 * could break a user's code takes one away.
 */
final class Signatures {
    private static final int MODIFIERS =
            Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

    private Signatures() {}

    static boolean isOffered(Class<?> type) {
        return isVisible(type.getModifiers())
                && !(type.getPackageName() + ".").contains(".internal.")
                && (type.getEnclosingClass() == null || isOffered(type.getEnclosingClass()));
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static boolean isVisible(Member member) {
        return isVisible(member.getModifiers()) && !member.isSynthetic();
    }

    static List<String> of(Class<?> type) {
        List<String> promises = new ArrayList<>();
        promises.add("is " + kind(type) + variables(type.getTypeParameters()));
        if (type.isAnnotationPresent(FunctionalInterface.class)) {
            promises.add("is functional");
        }
        if (type.isAnnotation()) {
            addUses(type, promises);
        }
        Stream.of(type.getDeclaredConstructors())
                .filter(Signatures::isVisible)
                .forEach(constructor -> promises.add(call("new", constructor) + modifiers(constructor)));
        addMembers(type, promises);
        return promises.stream()
                .map(promise -> (type.getName() + " " + promise).replaceAll("java\\.lang\\.(?=[A-Z])", ""))
                .toList();
    }

    private static String kind(Class<?> type) {
        if (type.isAnnotation()) {
            return "annotation";
        } else if (type.isEnum()) {
            return "enum";
        } else if (type.isRecord()) {
            return "record";
        }
        return (type.isSealed() ? "sealed " : "")
                + (type.isInterface() ? "interface" : Modifier.toString(type.getModifiers() & MODIFIERS) + " class");
    }

    private static void addUses(Class<?> annotation, List<String> promises) {
        // A new element without a default would break every use.
        promises.add("requires "
                + Stream.of(annotation.getDeclaredMethods())
                        .filter(element -> element.getDefaultValue() == null)
                        .map(Method::getName)
                        .sorted()
                        .toList());
        Stream.ofNullable(annotation.getAnnotation(Target.class))
                .flatMap(target -> Stream.of(target.value()))
                .forEach(place -> promises.add("goes on " + place));
        Stream.ofNullable(annotation.getAnnotation(Retention.class))
                .forEach(retention -> promises.add("is kept for " + retention.value()));
        if (annotation.isAnnotationPresent(Repeatable.class)) {
            promises.add("is repeatable");
        }
    }

    /** A supertype that is not offered is no promise, but what is inherited from it is. */
    private static void addMembers(Class<?> type, List<String> promises) {
        Stream.of(type.getDeclaredFields())
                .filter(Signatures::isVisible)
                .forEach(field -> promises.add(
                        field.getName() + ": " + field.getGenericType().getTypeName() + modifiers(field)));
        Stream.of(type.getDeclaredMethods())
                .filter(Signatures::isVisible)
                .forEach(method -> promises.add(call(method.getName(), method) + ": "
                        + method.getGenericReturnType().getTypeName()
                        + (method.getDefaultValue() == null
                                ? ""
                                : " = " + Arrays.deepToString(new Object[] {method.getDefaultValue()}))
                        + modifiers(method)));
        List<Class<?>> parents = new ArrayList<>(List.of(type.getInterfaces()));
        List<Type> generic = new ArrayList<>(List.of(type.getGenericInterfaces()));
        if (type.getSuperclass() != null && type.getSuperclass() != Object.class) {
            parents.add(type.getSuperclass());
            generic.add(type.getGenericSuperclass());
        }
        for (int i = 0; i < parents.size(); i++) {
            if (isOffered(parents.get(i))) {
                promises.add("is a " + generic.get(i).getTypeName());
            } else {
                addMembers(parents.get(i), promises);
            }
        }
    }

    private static String call(String name, Executable code) {
        String parameters = join(code.getGenericParameterTypes(), Type::getTypeName, ", ");
        String thrown = join(code.getGenericExceptionTypes(), Type::getTypeName, ", ");
        return name + variables(code.getTypeParameters()) + "("
                + (code.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String modifiers(Member member) {
        return ", " + Modifier.toString(member.getModifiers() & MODIFIERS);
    }

    private static String variables(TypeVariable<?>[] variables) {
        String all = join(
                variables,
                variable -> (variable.getName() + " extends " + join(variable.getBounds(), Type::getTypeName, " & "))
                        .replace(" extends java.lang.Object", ""),
                ", ");
        return all.isEmpty() ? "" : "<" + all + ">";
    }

    private static <T> String join(T[] parts, Function<T, String> name, String separator) {
        return Stream.of(parts).map(name).collect(joining(separator));
    }
}
