package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** Chooses how a user's class is built: by its builder, else its constructors, factories or constants, in that order. */
final class Makers {
    private static final List<Class<?>> HARMLESS =
            List.of(AtomicBoolean.class, AtomicInteger.class, AtomicLong.class, AtomicReference.class);

    private Makers() {}

    /** The JDK's constructors open files and sockets, so only those known not to are called. */
    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    static List<Member> of(Class<?> type, FieldShapes shapes) {
        if (isOfJdk(type) && !HARMLESS.contains(type)) {
            return List.of();
        }
        List<Member> constructors =
                isInstantiable(type) ? usable(Stream.of(type.getDeclaredConstructors())) : List.of();
        List<Member> factories = usable(Stream.of(type.getDeclaredMethods())
                .filter(method -> Members.isStatic(method) && type.isAssignableFrom(method.getReturnType())));
        List<Member> constants = usable(Stream.of(type.getDeclaredFields())
                .filter(field -> Members.isStatic(field)
                        && Modifier.isFinal(field.getModifiers())
                        && type.isAssignableFrom(field.getType())));
        List<Member> makers = Stream.of(open(constructors), open(factories), constructors, factories, constants)
                .filter(members -> members.stream().anyMatch(member -> !needsItself(member, type, shapes)))
                .findFirst()
                .orElse(List.of());
        for (FieldShapes.GivenField given : shapes.given()) {
            List<Member> taking = makers.stream()
                    .filter(maker -> shapes.takes(maker, given.field()))
                    .toList();
            makers = given.owner() == type && !taking.isEmpty() ? taking : makers;
        }
        return makers;
    }

    private static boolean isInstantiable(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers())
                && !(type.isMemberClass() && !Modifier.isStatic(type.getModifiers()));
    }

    private static boolean needsItself(Member member, Class<?> type, FieldShapes shapes) {
        return member instanceof Executable executable
                && Stream.of(executable.getParameters())
                        .anyMatch(each -> each.getType() == type
                                && !shapes.limits(shapes.of(each, Shape.of(type)))
                                        .admitsNull());
    }

    static <M extends Member> List<Member> usable(Stream<M> members) {
        return members.filter(member -> !Modifier.isPrivate(member.getModifiers()) && !member.isSynthetic())
                .<Member>map(member -> member)
                .sorted(Members.STABLE_ORDER)
                .toList();
    }

    private static List<Member> open(List<Member> members) {
        return members.stream()
                .filter(member -> Modifier.isPublic(member.getModifiers()))
                .toList();
    }
}
