package dev.gainsay.junit;

import dev.gainsay.Gen;
import dev.gainsay.Trial;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.catalog.Constraint;
import dev.gainsay.internal.catalog.DeclaredShapes;
import dev.gainsay.internal.catalog.PropertyCatalog;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.guide.ArgumentsToTape;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.internal.report.SearchReport;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.trial.Attempt;
import dev.gainsay.internal.trial.PinnedChoices;
import dev.gainsay.junit.internal.Call;
import dev.gainsay.junit.internal.ParameterName;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Where each argument of a property comes from. */
final class PropertyArguments {
    private final Method method;
    private final Class<?> testClass;

    /** The test's instance, and then those around it. */
    private final List<Object> instances;

    private final Object[] resolved;
    private final @Nullable Plan<?>[] plans;
    private final ParameterName[] names;
    private int trialIndex = -1;

    PropertyArguments(ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        method = call.getExecutable();
        testClass = context.getRequiredTestClass();
        instances = new ArrayList<>(context.getRequiredTestInstances().getAllInstances());
        Collections.reverse(instances);
        resolved = call.getArguments().toArray();
        Parameter[] parameters = method.getParameters();
        plans = new Plan<?>[parameters.length];
        names = new ParameterName[parameters.length];
        for (int i = 0; i < parameters.length; i++) {
            ForAll forAll = AnnotationSupport.findAnnotation(parameters[i], ForAll.class)
                    .orElse(null);
            names[i] = new ParameterName(method, i);
            if (parameters[i].getType() == Trial.class) {
                if (trialIndex >= 0) {
                    throw new BadInput(method.getName() + " takes a Trial twice: remove one.");
                }
                trialIndex = i;
            } else if (forAll != null) {
                plans[i] = forAll.value().isEmpty()
                        ? derive(parameters[i], i)
                        : generated(forAll.value(), parameters[i], i);
            }
        }
    }

    /** Whether the method can draw further values itself. */
    boolean drawsMore() {
        return trialIndex >= 0;
    }

    Object[] draw(Trial trial, Attempt attempt) {
        Object[] arguments = resolved.clone();
        for (int i = 0; i < plans.length; i++) {
            Plan<?> plan = plans[i];
            if (plan != null) {
                arguments[i] = attempt.draw(plan, names[i]);
            } else if (i == trialIndex) {
                arguments[i] = trial;
            }
        }
        return arguments;
    }

    /** By parameter, what a proof may assume. A named generator could make any value. */
    Map<Integer, Limit> limits() {
        Map<Integer, Limit> limits = new HashMap<>();
        for (int i = 0; i < plans.length; i++) {
            Parameter parameter = method.getParameters()[i];
            boolean derived = AnnotationSupport.findAnnotation(parameter, ForAll.class)
                    .filter(forAll -> forAll.value().isEmpty())
                    .isPresent();
            Limit limit = derived
                    ? PropertyCatalog.of(testClass).limit(shapeOf(parameter))
                    : i == trialIndex ? Limit.NOT_NULL : null;
            if (limit != null) {
                limits.put(i, limit);
            }
        }
        return limits;
    }

    /** The choices that come closest to some arguments. */
    Choices steer(List<@Nullable Object> arguments) {
        List<@Nullable Object> wanted = new ArrayList<>();
        IntStream.range(0, plans.length).filter(i -> plans[i] != null).forEach(i -> wanted.add(arguments.get(i)));
        return new ArgumentsToTape(
                        tape -> Stream.of(plans)
                                .filter(Objects::nonNull)
                                .map(plan -> plan.expression(tape))
                                .toList(),
                        wanted)
                .choices();
    }

    private String describe(int index) {
        return "parameter " + (index + 1) + " of " + method.getName();
    }

    private Shape shapeOf(Parameter parameter) {
        Type type = parameter.getParameterizedType();
        return DeclaredShapes.of(
                parameter,
                type instanceof Class
                        ? Shape.of(type)
                        : Shape.of(type, Shape.of(testClass).bindings()));
    }

    private Plan<?> derive(Parameter parameter, int index) {
        try {
            return PropertyCatalog.of(testClass).plan(shapeOf(parameter));
        } catch (Underivable e) {
            throw new BadInput(e.getMessage() + " for " + describe(index)
                    + ": name a generator with @ForAll(\"...\"), or register one for the type with @Provides.");
        } catch (BadInput e) {
            throw new BadInput(
                    "For " + describe(index) + ": " + e.getMessage(), Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private Plan<?> generated(String name, Parameter parameter, int index) {
        Call generator = find(name)
                .orElseThrow(
                        () -> new BadInput(
                                "There is no generator " + name + "() for " + describe(index)
                                        + ": declare a method of that name that takes nothing and returns a Gen, static if it is in another class."));
        Shape declared = Shape.of(generator.method().getGenericReturnType());
        Class<?> made = declared.argument(0).raw();
        Class<?> wanted = Members.boxed(parameter.getType());
        boolean widens = parameter.getType().isPrimitive()
                && Number.class.isAssignableFrom(made)
                && Number.class.isAssignableFrom(wanted);
        if (declared.raw() != Gen.class
                || !(wanted.isAssignableFrom(made) || made.isAssignableFrom(wanted) || widens)) {
            throw new BadInput(name + "() returns a " + declared + ", but " + describe(index) + " needs a Gen<"
                    + wanted.getSimpleName() + ">.");
        } else if (Constraint.isAnyOurs(parameter.getAnnotations())) {
            throw new BadInput("Constraints narrow derived values, but " + describe(index) + " has the generator "
                    + name + "(): narrow that instead.");
        }
        try {
            return PropertyCatalog.planOf(generator.method(), generator.target());
        } catch (BadInput e) {
            boolean hasSetUp = owners().stream()
                    .anyMatch(owner -> !AnnotationSupport.findAnnotatedMethods(
                                    owner, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN)
                            .isEmpty());
            throw !hasSetUp || generator.target() == null
                    ? e
                    : new BadInput(
                            e.getMessage()
                                    + "\nA generator method runs once, before any @BeforeEach. To use what that sets up, take a Trial and call trial.draw.",
                            Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private Optional<Call> find(String name) {
        int mark = name.indexOf('#');
        if (mark >= 0) {
            return ReflectionSupport.tryToLoadClass(name.substring(0, mark), testClass.getClassLoader())
                    .toOptional()
                    .flatMap(owner -> bind(owner, name.substring(mark + 1)));
        }
        return owners().stream().flatMap(owner -> bind(owner, name).stream()).findFirst();
    }

    private Optional<Call> bind(Class<?> owner, String name) {
        return ReflectionSupport.findMethod(owner, name).flatMap(this::bind);
    }

    private Optional<Call> bind(Method found) {
        return Members.isStatic(found)
                ? Optional.of(new Call(found, null))
                : instances.stream()
                        .filter(found.getDeclaringClass()::isInstance)
                        .findFirst()
                        .map(instance -> new Call(found, instance));
    }

    private List<Class<?>> owners() {
        Set<Class<?>> owners = new LinkedHashSet<>();
        for (Object instance : instances) {
            for (Class<?> type = instance.getClass(); type != null; type = type.getEnclosingClass()) {
                owners.add(type);
            }
        }
        return List.copyOf(owners);
    }

    /** What the methods that are pinned to this property return. */
    List<Supplier<? extends List<?>>> pins() {
        List<Supplier<? extends List<?>>> pins = new ArrayList<>();
        for (Method pin :
                AnnotationSupport.findAnnotatedMethods(testClass, Pin.class, HierarchyTraversalMode.TOP_DOWN)) {
            String property = AnnotationSupport.findAnnotation(pin, Pin.class)
                    .orElseThrow()
                    .value();
            if (property.equals(method.getName())) {
                pins.add(checked(bind(pin).orElseThrow()));
            } else if (ReflectionSupport.findMethods(
                            testClass, each -> each.getName().equals(property), HierarchyTraversalMode.TOP_DOWN)
                    .isEmpty()) {
                throw new BadInput(pin.getName() + " is pinned to " + property
                        + ", but its class has no such property: correct the name.");
            }
        }
        return pins;
    }

    private Supplier<? extends List<?>> checked(Call pin) {
        String name = pin.method().getName();
        if (pin.method().getParameterCount() > 0
                || !List.class.isAssignableFrom(pin.method().getReturnType())) {
            throw new BadInput(name + " is marked @Pin: make it take nothing and return a List of values.");
        }
        Supplier<List<?>> values = () -> {
            try {
                return (List<?>) Objects.requireNonNull(pin.make(new Object[0]), "It returned null.");
            } catch (Throwable t) {
                throw new BadInput("The pinned input " + name + " cannot be made: " + t, t);
            }
        };
        Iterator<?> given = values.get().iterator();
        for (int i = 0; i < plans.length; i++) {
            Class<?> type = method.getParameterTypes()[i];
            if (plans[i] != null && !(given.hasNext() && fits(given.next(), type))) {
                throw new BadInput("The pinned input " + name + " has no " + type.getSimpleName() + " for "
                        + describe(i) + ": list a value for each @ForAll, in order.");
            }
        }
        return values;
    }

    private static boolean fits(@Nullable Object value, Class<?> type) {
        if (value instanceof PinnedChoices) {
            return true;
        }
        try {
            Array.set(Array.newInstance(type, 1), 0, value);
            return true;
        } catch (IllegalArgumentException mismatch) {
            return false;
        }
    }

    /** The declaration that pins an input, given the body of a method that returns it. */
    String pin(String body) {
        return "@Pin(\"" + method.getName() + "\") static List<?> pinned"
                + Integer.toUnsignedString((method.getName() + body).hashCode() >>> 12) + "() "
                + SearchReport.braced(body);
    }
}
