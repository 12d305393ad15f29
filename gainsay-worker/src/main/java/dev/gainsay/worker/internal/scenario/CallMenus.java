package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.tape.Weights;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the calls that a scenario may make before or after the one under examination, and weighs them. */
public final class CallMenus {
    private final InputPlans inputs;
    private final SharedApi api;

    CallMenus(InputPlans inputs) {
        this.inputs = inputs;
        this.api = inputs.api;
    }

    /** The calls that can be made on a value, or null if there are none. Before a call, those that change it matter most. */
    @Nullable
    CallMenu on(Shape shape, boolean before) {
        Class<?> type = shape.raw();
        List<Method> methods =
                new ArrayList<>(SharedApi.isJdk(type) ? Members.abstractMethods(type) : api.methods(type));
        if (!SharedApi.isJdk(type) && Collection.class.isAssignableFrom(type)) {
            methods.add(Members.method(Collection.class, "add", Object.class));
        } else if (!SharedApi.isJdk(type) && Map.class.isAssignableFrom(type)) {
            methods.add(Members.method(Map.class, "put", Object.class, Object.class));
        }
        methods.removeIf(method ->
                Members.isOfObject(method) && (before || !method.getName().equals("toString")));
        methods.removeIf(method -> inputs.callbacks.includes(type, method));
        return methods.isEmpty() ? null : menu(methods, shape.bindings(), before);
    }

    /** The static calls of a class that keeps state and has a command to change it with, or null. */
    @Nullable
    CallMenu ofStatics(Class<?> type, boolean before) {
        List<Method> methods = api.declared(type).stream()
                .flatMap(member -> member instanceof Method method && Members.isStatic(method)
                        ? Stream.of(method)
                        : Stream.empty())
                .toList();
        boolean keeps = methods.stream().anyMatch(NameGuesses::isPlainlyCommand)
                && Stream.of(type.getDeclaredFields()).anyMatch(field -> !field.isSynthetic() && isVariable(field));
        return keeps ? menu(methods, Map.of(), before) : null;
    }

    /** A static field that can be set, or a collection or counter in one that cannot. */
    public static boolean isVariable(Field field) {
        return Members.isStatic(field)
                && (!Modifier.isFinal(field.getModifiers())
                        || field.getType().getPackageName().matches("java\\.util(\\.concurrent.*)?"))
                && field.getType() != Locale.class
                && field.getType() != Comparator.class;
    }

    private CallMenu menu(List<Method> methods, Map<TypeVariable<?>, Shape> bindings, boolean before) {
        // Forty overloads of append are one thing to do, not forty.
        Map<String, Long> overloads =
                methods.stream().collect(Collectors.groupingBy(Method::getName, Collectors.counting()));
        return new CallMenu(
                methods.stream()
                        .map(method -> new MadeValue(method, () -> operands(method, bindings)))
                        .toList(),
                new Weights(methods.stream()
                        .mapToDouble(method -> MakerFinder.plainness(method)
                                * (before ? urge(method) : 1)
                                / Math.sqrt(overloads.getOrDefault(method.getName(), 1L)))
                        .toArray()));
    }

    private double urge(Method method) {
        if (NameGuesses.fills(method)) {
            return 2;
        } else if (NameGuesses.isSetter(method)) {
            // A bean has had most of its properties set already, but for its id.
            return NameGuesses.isOfIdentifier(method.getName()) ? 2 : 0.5;
        } else if (inputs.state.isCommand(method) || method.getReturnType() == method.getDeclaringClass()) {
            return 1;
        }
        return method.getParameterCount() == 0 ? 0.05 : 0.4;
    }

    private List<Plan<?>> operands(Method method, Map<TypeVariable<?>, Shape> bindings) {
        List<Plan<?>> operands = new ArrayList<>();
        if (!Members.isStatic(method)) {
            operands.add(CallMenu.RECEIVER);
        }
        for (Parameter parameter : method.getParameters()) {
            Shape declared = Shape.of(parameter.getParameterizedType(), bindings);
            Plan<?> plan = inputs.argument(inputs.narrow(parameter, declared));
            operands.add(NameGuesses.isSetter(method) ? inputs.property(method.getName(), plan, declared) : plan);
        }
        return operands;
    }
}
