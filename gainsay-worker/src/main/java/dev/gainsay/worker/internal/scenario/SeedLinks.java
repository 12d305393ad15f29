package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Finds the classes and members that a seed names, among those that an example can use on every side. */
final class SeedLinks {
    private final InputPlans inputs;
    private final SharedApi api;
    private final Map<List<?>, Optional<?>> known = new HashMap<>();

    SeedLinks(InputPlans inputs) {
        this.inputs = inputs;
        this.api = inputs.api;
    }

    @SuppressWarnings("unchecked") // A key's first element says what is looked for.
    private <T> @Nullable T once(List<?> key, Supplier<Stream<? extends T>> candidates) {
        Optional<?> found = known.get(key);
        if (found == null) {
            try {
                found = candidates.get().findFirst();
            } catch (LinkageError | TypeNotPresentException incomplete) {
                found = Optional.empty();
            }
            known.put(key, found);
        }
        return (T) found.orElse(null);
    }

    /** A class that code can name. */
    @Nullable
    Class<?> type(String name) {
        return once(List.of("type", name), () -> Stream.ofNullable(api.find(name)));
    }

    private Stream<Class<?>> nameableAncestors(String name) {
        return Stream.<Class<?>>ofNullable(api.described(name))
                .flatMap(type -> SharedApi.ancestors(type).stream())
                .filter(api::canName);
    }

    /** Whether an object of the named class is of a type. */
    boolean isInstance(String name, Class<?> type) {
        return once(List.of("is", name, type), () -> nameableAncestors(name).filter(type::equals)) != null;
    }

    /** The nearest type of an object of the named class that can be built. A generic one's values could hold anything. */
    @Nullable
    Shape buildable(String name) {
        return once(
                List.of("shape", name),
                () -> nameableAncestors(name)
                        .limit(1)
                        .filter(type -> type != Object.class && type.getTypeParameters().length == 0)
                        .map(Shape::of)
                        .filter(inputs::canBuild));
    }

    /** A constructor or a static method. */
    @Nullable
    Executable maker(SeedTerm call) {
        return once(
                List.of("maker", call.type(), call.text()),
                () -> declared(call.type())
                        .flatMap(member ->
                                member instanceof Executable executable ? Stream.of(executable) : Stream.empty())
                        .filter(each ->
                                (each instanceof Constructor || Members.isStatic(each)) && isCalledBy(call, each)));
    }

    /** An instance method, as the receiver's declared type offers it, or failing that a type that the receiver had. */
    @Nullable
    Method method(SeedTerm call, Class<?> declared) {
        String actual = call.parts().get(0).type();
        return once(
                List.of("method", actual, call.type(), call.text(), declared),
                () -> Stream.of(
                                Stream.<Class<?>>of(declared),
                                nameableAncestors(actual),
                                nameableAncestors(call.type()))
                        .flatMap(types -> types)
                        .flatMap(type -> api.methods(type).stream())
                        .filter(each -> isCalledBy(call, each)));
    }

    /** Results are left out, since an override may narrow them. */
    static boolean isCalledBy(SeedTerm call, Executable member) {
        String name = member instanceof Constructor ? "<init>" : member.getName();
        return name.equals(call.methodName())
                && call.text()
                        .startsWith(Stream.of(member.getParameterTypes())
                                .map(Type::getDescriptor)
                                .collect(Collectors.joining("", name + "(", ")")));
    }

    private Stream<Member> declared(String type) {
        return Stream.<Class<?>>ofNullable(type(type)).flatMap(owner -> api.declared(owner).stream());
    }

    /** A field that code can name. */
    @Nullable
    Field visibleField(SeedTerm term) {
        return once(
                List.of("visible", term.type(), term.text()),
                () -> declared(term.type())
                        .flatMap(member -> member instanceof Field field ? Stream.of(field) : Stream.empty())
                        .filter(field -> field.getName().equals(term.text())));
    }

    /** A field that every side has, for reflection to set. */
    @Nullable
    Field hiddenField(SeedTerm term) {
        return once(
                List.of("hidden", term.type(), term.text()),
                () -> Stream.<Class<?>>ofNullable(type(term.type()))
                        .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                        .filter(field -> field.getName().equals(term.text()) && isOnEverySide(field)));
    }

    private boolean isOnEverySide(Field field) {
        return api.onEachSide(field.getDeclaringClass()).stream()
                .allMatch(side ->
                        Stream.of(side.getDeclaredFields()).map(Field::toString).anyMatch(field.toString()::equals));
    }

    /** Whether a class has a field on one side that it lacks on another, which no recorded step could have filled. */
    boolean hasUnsharedFields(Class<?> type) {
        Supplier<Stream<? extends Field>> unshared = () -> api.onEachSide(type).stream()
                .flatMap(side -> SharedApi.ancestors(side).stream())
                .filter(ancestor -> !SharedApi.isJdk(ancestor))
                .flatMap(ancestor -> Stream.of(ancestor.getDeclaredFields()))
                .filter(field -> !isOnEverySide(field));
        return once(List.of("unshared", type), unshared) != null;
    }

    /** The calls that may be made on an object beside those that a test made. */
    @Nullable
    CallMenu menu(Class<?> type) {
        return once(
                List.of("menu", type),
                () -> Stream.ofNullable(
                        SharedApi.isJdk(type) || type.isArray() || type.getTypeParameters().length > 0
                                ? null
                                : inputs.menus.on(Shape.of(type), true)));
    }
}
