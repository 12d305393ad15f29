package dev.gainsay.worker.internal.scenario;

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
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds an object whose constructor gained or lost a collaborator, as a container would.
 *
 * <p>No call fits both {@code Checkout(Orders)} and {@code Checkout(Orders, Mailer)}, so the scenario makes both parts,
 * finds the constructor by reflection, and hands it those that it takes. An interface that one side lacks becomes a
 * proxy that answers only the methods which moved to it or are {@linkplain AddedMethods additions}, so that an input which needs another does not count. A class
 * that one side lacks is constructed from the same parts, as when {@code Checkout(Orders, Mailer)} became {@code
 * Checkout(Orders, Notifier)} with {@code Notifier(Mailer)}.
 */
final class Rewiring {
    private static final Method CONSTRUCTORS = Members.method(Class.class, "getDeclaredConstructors");
    private static final Method PUBLIC_CONSTRUCTORS = Members.method(Class.class, "getConstructors");
    private static final Method LOADER = Members.method(Class.class, "getClassLoader");
    private static final Method OPEN = Members.method(Constructor.class, "setAccessible", boolean.class);
    private static final Method TYPES = Members.method(Constructor.class, "getParameterTypes");
    private static final Method NEW = Members.method(Constructor.class, "newInstance", Object[].class);
    private static final Method TEXT = Members.method(Arrays.class, "toString", Object[].class);
    private static final Method EQUALS = Members.method(String.class, "equals", Object.class);
    private static final Method PROXY =
            Members.method(Proxy.class, "newProxyInstance", ClassLoader.class, Class[].class, InvocationHandler.class);
    private static final Expr NO_ANSWERS = new Stub(InvocationHandler.class, List.of(), null);
    private static final int MOST_NESTED = 3;

    /** What one side passes for a parameter. */
    private sealed interface Wire {}

    /** The part with an index. */
    private record SharedPart(int index) implements Wire {}

    /** A proxy of an interface that the other side lacks. */
    private record Proxied(@Nullable ExpressionPlan handler) implements Wire {}

    /** An object of a class that the other side lacks. */
    private record LoneObject(List<Wire> arguments) implements Wire {}

    private final Class<?> type;
    private final SharedApi api;
    private final Stubs stubs;
    private final String oldParameters;
    private final List<Shape> parts = new ArrayList<>();

    /** The parts that go into a class which one side lacks. Only its type says which part that is. */
    private final Set<Integer> passedOn = new HashSet<>();

    private Rewiring(Class<?> type, Constructor<?> oldConstructor, SharedApi api, Stubs stubs) {
        this.type = type;
        this.api = api;
        this.stubs = stubs;
        this.oldParameters = Arrays.toString(oldConstructor.getParameterTypes());
    }

    /** None if a plain value came or went: which one stands for the other side's behaviour is anyone's guess. */
    static List<Recipe> recipes(Shape shape, InputPlans inputs) {
        List<Constructor<?>> sides = inputs.api.soleConstructors(shape.raw());
        if (sides.size() != 2) {
            return List.of();
        }
        Rewiring wiring = new Rewiring(shape.raw(), sides.get(0), inputs.api, inputs.stubs);
        Set<Integer> ofOld = new HashSet<>();
        Set<Integer> ofNew = new HashSet<>();
        List<Wire> old = wiring.wires(sides.get(0), true, 0, ofOld);
        List<Wire> next = wiring.wires(sides.get(1), false, 0, ofNew);
        boolean guessed = IntStream.range(0, wiring.parts.size())
                .filter(i -> ofOld.contains(i) != ofNew.contains(i))
                .mapToObj(i -> wiring.parts.get(i).raw())
                .anyMatch(Rewiring::isPlain);
        if (old == null || next == null || guessed || wiring.passedOn.stream().anyMatch(wiring::hasNamesake)) {
            return List.of();
        }
        // What one side has injected into a field is what the other's constructor gets.
        boolean isInjected = Injection.concerns(shape.raw(), inputs.api);
        return List.of(new Recipe(wiring.parts, unused -> (ExpressionPlan) tape -> {
            Set<Shape> taken = new HashSet<>();
            List<Expr> values = wiring.parts.stream()
                    .map(part ->
                            isInjected ? inputs.beans.dependency(part, taken, tape) : inputs.beans.argument(part, tape))
                    .toList();
            return wiring.build(values, old, next, tape);
        }));
    }

    private static boolean isPlain(Class<?> type) {
        return SharedApi.isJdk(type) || type.isEnum() || type.isRecord();
    }

    /** Null if some parameter can be given nothing. {@code used} gets the indices of the parts that the side takes. */
    private @Nullable List<Wire> wires(Constructor<?> constructor, boolean onOld, int depth, Set<Integer> used) {
        List<Wire> wires = new ArrayList<>();
        Set<Integer> own = new HashSet<>();
        for (Parameter parameter : constructor.getParameters()) {
            Class<?> wanted = parameter.getType();
            Class<?> described = wanted.isPrimitive() ? wanted : api.find(wanted.getName());
            Wire wire;
            if (described != null) {
                wire = given(onOld ? Shape.of(parameter.getParameterizedType()) : Shape.of(described), own);
            } else if (wanted.isInterface()) {
                wire = new Proxied(onOld ? null : stubs.handlerOfNew(wanted.getName()));
            } else {
                List<Wire> inner = depth < MOST_NESTED && isOnlyWired(wanted)
                        ? wires(wanted.getConstructors()[0], onOld, depth + 1, used)
                        : null;
                wire = inner == null ? null : new LoneObject(inner);
            }
            if (wire == null) {
                return null;
            }
            wires.add(wire);
        }
        used.addAll(own);
        if (depth > 0) {
            passedOn.addAll(own);
        }
        return wires;
    }

    private boolean hasNamesake(int part) {
        return parts.stream()
                        .filter(other -> other.raw() == parts.get(part).raw())
                        .count()
                > 1;
    }

    /** The first part of a type that a constructor has not taken, or else a new one. */
    private SharedPart given(Shape shape, Set<Integer> taken) {
        int index = IntStream.range(0, parts.size())
                .filter(i -> !taken.contains(i) && parts.get(i).raw() == shape.raw())
                .findFirst()
                .orElse(parts.size());
        if (index == parts.size()) {
            parts.add(shape);
        }
        taken.add(index);
        return new SharedPart(index);
    }

    /** Whether its one constructor gives a class all that it has, so that no setting of it is left to guess. */
    private static boolean isOnlyWired(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && !Modifier.isAbstract(type.getModifiers())
                && type.getConstructors().length == 1
                && SharedApi.ancestors(type).stream()
                        .filter(ancestor -> ancestor != Object.class)
                        .allMatch(ancestor ->
                                StartCallbacks.declaredBy(ancestor).findAny().isEmpty()
                                        && Stream.of(ancestor.getDeclaredFields())
                                                .allMatch(field -> Members.isStatic(field)
                                                        || Modifier.isFinal(field.getModifiers())));
    }

    private Expr build(List<Expr> values, List<Wire> old, List<Wire> next, Tape tape) {
        Local all = new Local(Object[].class, new ArrayOf(Object[].class, values), "parts");
        Local constructor = new Local(
                Constructor.class,
                new Element(Call.on(new Literal(type, Class.class), CONSTRUCTORS), 0),
                "constructor");
        constructor.steps().add(Call.on(constructor, OPEN, new Literal(true, boolean.class)));
        Expr isOld =
                Call.on(Call.of(TEXT, Call.on(constructor, TYPES)), EQUALS, new Literal(oldParameters, String.class));
        Expr arguments =
                new Either(isOld, arguments(old, all, constructor, tape), arguments(next, all, constructor, tape));
        return new Abridged(
                new Cast(type, Call.on(constructor, NEW, new Cast(Object[].class, arguments))),
                "wire",
                Stream.concat(Stream.of(new Literal(type, Class.class)), values.stream())
                        .toList());
    }

    private Expr arguments(List<Wire> wires, Local all, Expr constructor, Tape tape) {
        List<Expr> arguments = new ArrayList<>();
        for (Wire wire : wires) {
            Expr wanted = new Element(Call.on(constructor, TYPES), arguments.size());
            if (wire instanceof SharedPart given) {
                arguments.add(new Element(all, given.index()));
            } else if (wire instanceof LoneObject made) {
                Expr inner = new Element(Call.on(wanted, PUBLIC_CONSTRUCTORS), 0);
                arguments.add(
                        Call.on(inner, NEW, new Cast(Object[].class, arguments(made.arguments(), all, inner, tape))));
            } else {
                ExpressionPlan handler = ((Proxied) wire).handler();
                arguments.add(Call.of(
                        PROXY,
                        Call.on(new Literal(type, Class.class), LOADER),
                        new ArrayOf(Class[].class, List.of(wanted)),
                        handler == null ? NO_ANSWERS : handler.expression(tape)));
            }
        }
        return new ArrayOf(Object[].class, arguments);
    }
}
