package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives beans what a container would: never null, and one object of each type to all that ask for it. If a controller and
 * its service had a repository each, a query that moved from one to the other would seem to have changed its answer.
 */
final class BeanWiring {
    private final InputPlans inputs;
    private final ScenarioDraft draft;
    private final Map<Shape, Plan<?>> plans = new HashMap<>();

    /** The types that the constructor whose arguments are being drawn has taken, if it is a bean's. */
    private @Nullable Set<Shape> taken;

    BeanWiring(InputPlans inputs) {
        this.inputs = inputs;
        this.draft = inputs.draft;
    }

    /** Whether a container makes a class, and must find all that its constructors ask for. */
    static boolean isWired(Class<?> type) {
        try {
            Constructor<?>[] constructors = type.getDeclaredConstructors();
            return Stream.<AnnotatedElement>concat(Stream.of(type), Stream.of(constructors))
                            .flatMap(BeanWiring::annotations)
                            .anyMatch(NameGuesses::marksBean)
                    && Stream.of(constructors)
                            .flatMap(constructor -> Stream.of(constructor.getParameters()))
                            .flatMap(parameter -> Stream.of(parameter, parameter.getAnnotatedType()))
                            .flatMap(BeanWiring::annotations)
                            .noneMatch(NameGuesses::marksOptional);
        } catch (LinkageError needsAbsentClass) {
            return false;
        }
    }

    private static Stream<String> annotations(AnnotatedElement element) {
        return Stream.of(element.getAnnotations())
                .map(Annotation::annotationType)
                .map(Class::getName);
    }

    /** The plan that constructs a type, during which {@link #isWiring} says whether that is a bean. */
    Plan<?> constructing(Class<?> type, Plan<?> plan) {
        return isWired(type) ? (ExpressionPlan) tape -> draw(plan, new HashSet<>(), tape) : plan;
    }

    boolean isWiring() {
        return taken != null;
    }

    /** An argument of the constructor that is being drawn. */
    Expr argument(Shape shape, Tape tape) {
        return taken == null ? inputs.whole(shape).expression(tape) : dependency(shape, taken, tape);
    }

    /** A value for a bean that has taken some types already. Two of one type are told apart by a qualifier. */
    Expr dependency(Shape shape, Set<Shape> types, Tape tape) {
        Class<?> type = shape.raw();
        boolean single =
                !SharedApi.isJdk(type) && !type.isEnum() && !type.isArray() && draft.stubDepth == 0 && types.add(shape);
        Local known = single ? draft.singletons.get(shape) : null;
        Expr value = known == null ? draw(plans.computeIfAbsent(shape, this::plan), null, tape) : known;
        if (!single) {
            return value;
        }
        Local local = value instanceof Local own ? own : new Local(type, value, null);
        draft.singletons.put(shape, local);
        return local;
    }

    /**
     * A library's object that is no value, such as a mapper, is only constructed. Calls drawn for it would not guess how
     * the application sets it up, and a listener that they gave it would lead an example into the library's own state.
     */
    private Plan<?> plan(Shape shape) {
        Class<?> type = shape.raw();
        boolean tool = inputs.api.isOfLibrary(type)
                && !type.isInterface()
                && !type.isArray()
                && type.getTypeParameters().length == 0
                && SharedApi.isJdk(Members.method(type, "equals", Object.class).getDeclaringClass());
        List<Plan<?>> constructors = new ArrayList<>();
        for (Member member : tool ? inputs.api.declared(type) : List.<Member>of()) {
            if (member instanceof Constructor<?> constructor && !Members.isInnerConstructor(constructor)) {
                List<Shape> parameters = Stream.of(constructor.getGenericParameterTypes())
                        .map(Shape::of)
                        .toList();
                if (parameters.stream().allMatch(inputs::canBuild)) {
                    constructors.add(new MadeValue(
                            constructor,
                            () -> parameters.stream()
                                    .<Plan<?>>map(inputs::present)
                                    .toList()));
                }
            }
        }
        return constructors.isEmpty()
                ? inputs.whole(shape)
                : OneOf.evenly(Span.label("constructed " + shape), constructors);
    }

    private Expr draw(Plan<?> plan, @Nullable Set<Shape> types, Tape tape) {
        Set<Shape> outer = taken;
        taken = types;
        try {
            return plan.expression(tape);
        } finally {
            taken = outer;
        }
    }
}
