package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Overriding;
import dev.gainsay.internal.expr.Expr.Parent;
import dev.gainsay.internal.expr.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Extends an abstract class that the code leaves to its users, with a stub whose one source compiles against each side. */
final class Subclasses {
    private Subclasses() {}

    /** One for each constructor. None if the sides ask different things of a subclass, or only their package can write one. */
    static List<Recipe> recipes(Shape shape, SharedApi api, Stubs stubs) {
        List<Class<?>> sides = api.onEachSide(shape.raw());
        List<Method> required = required(shape.raw());
        if (!sides.stream()
                        .allMatch(side ->
                                isOpen(side) && signatures(required(side)).equals(signatures(required)))
                || !required.stream().allMatch(method -> isOffered(method, api))) {
            return List.of();
        }
        List<Overriding> methods =
                required.stream().map(method -> overriding(method, shape)).toList();
        return constructors(shape.raw(), api).stream()
                .filter(constructor -> sides.stream()
                        .allMatch(
                                side -> signatures(constructors(side, api)).contains(SharedApi.signature(constructor))))
                .map(constructor -> new Recipe(
                        Stream.of(constructor.getParameters())
                                .map(parameter -> Shape.of(parameter.getParameterizedType(), shape.bindings()))
                                .toList(),
                        arguments -> {
                            Plan<?> call = new MadeValue(constructor, arguments);
                            return stubs.plan(
                                    shape, required, tape -> new Parent((Call) call.expression(tape), methods));
                        }))
                .toList();
    }

    private static boolean isOpen(Class<?> type) {
        int modifiers = type.getModifiers();
        return Modifier.isPublic(modifiers)
                && Modifier.isAbstract(modifiers)
                && !type.isInterface()
                && !type.isEnum()
                && !type.isSealed()
                && (!type.isMemberClass() || Modifier.isStatic(modifiers));
    }

    private static boolean isOffered(Executable member, SharedApi api) {
        return (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                && api.canName(SharedApi.result(member))
                && Stream.of(member.getParameterTypes()).allMatch(api::canName);
    }

    private static List<Constructor<?>> constructors(Class<?> type, SharedApi api) {
        return Stream.of(type.getDeclaredConstructors())
                .filter(constructor -> isOffered(constructor, api))
                .sorted(Comparator.comparingInt(SharedApi::arity).thenComparing(SharedApi::signature))
                .toList();
    }

    /** The abstract methods that nothing implements, the protected ones too. */
    private static List<Method> required(Class<?> type) {
        Map<String, Method> nearest = new HashMap<>();
        Stream.concat(
                        Stream.<Class<?>>iterate(type, each -> each != null, Class::getSuperclass)
                                .flatMap(each -> Stream.of(each.getDeclaredMethods())
                                        .sorted(Comparator.comparing(Method::isBridge))),
                        Stream.of(type.getMethods()).sorted(Members.STABLE_ORDER))
                .forEach(method ->
                        nearest.putIfAbsent(method.getName() + Arrays.toString(method.getParameterTypes()), method));
        return nearest.values().stream()
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .sorted(Members.STABLE_ORDER)
                .toList();
    }

    private static List<String> signatures(List<? extends Executable> members) {
        return members.stream().map(SharedApi::signature).sorted().toList();
    }

    /** A generic class is extended as a raw type, whose inherited methods are erased too. */
    static Overriding overriding(Method method, Shape extended) {
        Map<TypeVariable<?>, Shape> bindings =
                extended.raw().getTypeParameters().length > 0 ? Map.of() : extended.bindings();
        Function<Type, Class<?>> erasure = type -> Shape.of(type, bindings).raw();
        return new Overriding(
                method,
                erasure.apply(method.getGenericReturnType()),
                Stream.of(method.getGenericParameterTypes()).map(erasure).toList());
    }
}
