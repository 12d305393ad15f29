package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Abridged;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Either;
import dev.gainsay.internal.expr.Expr.Element;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Members;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds an object whose constructor gained or lost a collaborator, as a container would.
 *
 * <p>No call fits both {@code Checkout(Orders)} and {@code Checkout(Orders, Mailer)}, so the scenario makes both parts,
 * finds the constructor by reflection, and hands it those that it takes. An interface that one side lacks becomes a
 * proxy that answers only the methods which moved to it, so that an input which needs another does not count.
 */
final class Rewiring {
    private static final Method CONSTRUCTORS = Members.method(Class.class, "getDeclaredConstructors");
    private static final Method LOADER = Members.method(Class.class, "getClassLoader");
    private static final Method OPEN = Members.method(Constructor.class, "setAccessible", boolean.class);
    private static final Method TYPES = Members.method(Constructor.class, "getParameterTypes");
    private static final Method NEW = Members.method(Constructor.class, "newInstance", Object[].class);
    private static final Method TEXT = Members.method(Arrays.class, "toString", Object[].class);
    private static final Method EQUALS = Members.method(String.class, "equals", Object.class);
    private static final Method PROXY =
            Members.method(Proxy.class, "newProxyInstance", ClassLoader.class, Class[].class, InvocationHandler.class);
    private static final Expr NO_ANSWERS = new Stub(InvocationHandler.class, List.of(), null);
    private static final int UNNAMED = -1;

    private final Class<?> type;
    private final String oldParameters;
    private final List<Shape> parts = new ArrayList<>();

    /** For each side's parameters, the index of its part. */
    private final List<Integer> old = new ArrayList<>();

    private final List<Integer> next = new ArrayList<>();

    private Rewiring(Class<?> type, Constructor<?> oldConstructor) {
        this.type = type;
        this.oldParameters = Arrays.toString(oldConstructor.getParameterTypes());
    }

    /** None if a plain value came or went: which one stands for the other side's behaviour is anyone's guess. */
    static List<Recipe> recipes(Shape shape, SharedApi api, Stubs stubs, Function<Shape, Plan<?>> wholes) {
        List<Constructor<?>> sides = api.soleConstructors(shape.raw());
        if (sides.size() != 2) {
            return List.of();
        }
        Rewiring wiring = new Rewiring(shape.raw(), sides.get(0));
        if (!wiring.match(sides.get(0), sides.get(1), api)) {
            return List.of();
        }
        List<@Nullable ExpressionPlan> handlers = new ArrayList<>();
        for (Class<?> parameter : sides.get(1).getParameterTypes()) {
            handlers.add(
                    wiring.next.get(handlers.size()) == UNNAMED ? stubs.handlerOfMoved(parameter.getName()) : null);
        }
        return List.of(new Recipe(wiring.parts, unused -> (ExpressionPlan) tape -> wiring.build(
                wiring.parts.stream()
                        .map(part -> wholes.apply(part).expression(tape))
                        .toList(),
                handlers.stream()
                        .map(handler -> handler == null ? NO_ANSWERS : handler.expression(tape))
                        .toList())));
    }

    private boolean match(Constructor<?> before, Constructor<?> after, SharedApi api) {

        for (Parameter parameter : before.getParameters()) {
            if (api.canName(parameter.getType())) {
                old.add(parts.size());
                parts.add(Shape.of(parameter.getParameterizedType()));
            } else if (parameter.getType().isInterface()) {
                old.add(UNNAMED);
            } else {
                return false;
            }
        }
        for (Class<?> parameter : after.getParameterTypes()) {
            int shared = IntStream.range(0, parts.size())
                    .filter(i ->
                            !next.contains(i) && parts.get(i).raw().getName().equals(parameter.getName()))
                    .findFirst()
                    .orElse(UNNAMED);
            Class<?> described = api.find(parameter.getName());
            if (shared != UNNAMED || (described == null && parameter.isInterface())) {
                next.add(shared);
            } else if (described == null) {
                return false;
            } else {
                next.add(parts.size());
                parts.add(Shape.of(described));
            }
        }
        return IntStream.range(0, parts.size())
                .filter(i -> old.contains(i) != next.contains(i))
                .mapToObj(i -> parts.get(i).raw())
                .noneMatch(part -> SharedApi.isJdk(part) || part.isEnum() || part.isRecord());
    }

    /** {@code handlers} has one for each of the new side's parameters, for where that has no part. */
    private Expr build(List<Expr> values, List<Expr> handlers) {
        Local all = new Local(Object[].class, new ArrayOf(Object[].class, values), "parts");
        Local constructor = new Local(
                Constructor.class,
                new Element(Call.on(new Literal(type, Class.class), CONSTRUCTORS), 0),
                "constructor");
        constructor.steps().add(Call.on(constructor, OPEN, new Literal(true, boolean.class)));
        Expr isOld =
                Call.on(Call.of(TEXT, Call.on(constructor, TYPES)), EQUALS, new Literal(oldParameters, String.class));
        Expr arguments = new Either(
                isOld,
                arguments(old, all, constructor, any -> NO_ANSWERS),
                arguments(next, all, constructor, handlers::get));
        return new Abridged(
                new Cast(type, Call.on(constructor, NEW, new Cast(Object[].class, arguments))),
                "wire",
                Stream.concat(Stream.of(new Literal(type, Class.class)), values.stream())
                        .toList());
    }

    private Expr arguments(List<Integer> indices, Local all, Local constructor, IntFunction<Expr> handlers) {
        List<Expr> arguments = new ArrayList<>();
        for (int index : indices) {
            Expr wanted = new Element(Call.on(constructor, TYPES), arguments.size());
            arguments.add(
                    index != UNNAMED
                            ? new Element(all, index)
                            : Call.of(
                                    PROXY,
                                    Call.on(new Literal(type, Class.class), LOADER),
                                    new ArrayOf(Class[].class, List.of(wanted)),
                                    handlers.apply(arguments.size())));
        }
        return new ArrayOf(Object[].class, arguments);
    }
}
