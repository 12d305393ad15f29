package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Assign;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Inject;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Fills an object's public fields, the properties of a bean, and the fields that only a binder or an ORM can fill. */
final class FieldFilling {
    private static final int MOST_NESTED = 4;

    /** A class with more setters is no data, but has settings. */
    private static final int MOST_SETTERS = 24;

    /** So many setters are called on average, if there are more. */
    private static final double SETTERS_AT_ONCE = 6;

    /** How a field is filled. */
    private enum Way {
        PUBLIC_FIELD,
        SETTER,
        BINDER,
        /** By a binder, and then validated: it is never null or blank. */
        REQUIRED
    }

    /** One field, and the statement that gives it a value in an object. */
    private record Slot(
            Way way,
            Plan<?> values,
            boolean identifies,
            Shape shape,
            boolean mayRecurse,
            int label,
            BiFunction<Local, Expr, Expr> statement) {}

    private final Shape shape;
    private final InputPlans inputs;
    private final List<Slot> slots = new ArrayList<>();
    private final boolean bare;
    private final int setters;

    private FieldFilling(Shape shape, InputPlans inputs) {
        this.shape = shape;
        this.inputs = inputs;
        Class<?> type = shape.raw();
        SharedApi api = inputs.api;
        bare = api.declared(type).stream()
                .noneMatch(member -> member instanceof Constructor && SharedApi.arity(member) > 0);
        publicFields(type, api)
                .forEach(field -> add(
                        Way.PUBLIC_FIELD,
                        field.getName(),
                        Shape.of(field.getGenericType(), shape.bindings()),
                        (object, value) -> new Assign(new Read(field, object), value)));
        List<Method> properties = setters(type, api);
        setters = properties.size();
        properties.forEach(setter -> add(
                Way.SETTER,
                setter.getName(),
                inputs.narrow(
                        setter.getParameters()[0], Shape.of(setter.getGenericParameterTypes()[0], shape.bindings())),
                (object, value) -> Call.on(object, setter, value)));
        for (BoundFields.Bound bound : inputs.bound.of(shape)) {
            add(
                    bound.required() ? Way.REQUIRED : Way.BINDER,
                    bound.member(),
                    bound.shape(),
                    (object, value) -> new Inject(bound.owner(), bound.member(), object, value));
        }
    }

    static Plan<?> around(Plan<?> plan, Shape shape, InputPlans inputs) {
        if (shape.raw().isEnum() || shape.raw().isInterface()) {
            return plan;
        }
        FieldFilling filling = new FieldFilling(shape, inputs);
        int label = Span.label("filled " + shape);
        return filling.slots.isEmpty()
                ? plan
                : (ExpressionPlan) tape -> {
                    tape.open(label);
                    Expr filled = filling.fill(plan.expression(tape), tape);
                    tape.close();
                    return filled;
                };
    }

    private void add(Way way, String name, Shape type, BiFunction<Local, Expr, Expr> statement) {
        slots.add(new Slot(
                way,
                new Deferred<>(() -> inputs.property(name, inputs.input(type), type)),
                NameGuesses.isOfIdentifier(name),
                type,
                mayRecurse(type),
                Span.label(shape + " " + name),
                statement));
    }

    private static Stream<Field> publicFields(Class<?> type, SharedApi api) {
        return SharedApi.ancestors(type).stream()
                .filter(ancestor -> !SharedApi.isJdk(ancestor))
                .flatMap(ancestor -> api.declared(ancestor).stream())
                .flatMap(member -> member instanceof Field field ? Stream.of(field) : Stream.empty())
                .filter(field -> !Members.isStatic(field)
                        && Modifier.isPublic(field.getModifiers())
                        && !Modifier.isFinal(field.getModifiers()));
    }

    private static List<Method> setters(Class<?> type, SharedApi api) {
        boolean bean = api.declared(type).stream()
                .anyMatch(member -> member instanceof Constructor && SharedApi.arity(member) == 0);
        List<Method> setters = api.methods(type).stream()
                .filter(method -> bean && NameGuesses.isSetter(method) && !NameGuesses.isInjected(method))
                .toList();
        return setters.size() > MOST_SETTERS ? List.of() : setters;
    }

    private Expr fill(Expr made, Tape tape) {
        ScenarioDraft draft = inputs.draft;
        Local object = new Local(shape.raw(), made, null);
        boolean empty = made instanceof Call call
                && call.target() instanceof Constructor
                && call.arguments().isEmpty();
        // Many defects need all properties set, and some need one unset.
        Chance chance = tape.chance();
        double density = chance != null && chance.oneIn(2) ? 0.95 : 0.4;
        if (++draft.fillDepth <= MOST_NESTED) {
            for (Slot slot : slots) {
                tape.open(slot.label());
                if (slot.way() == Way.REQUIRED && inputs.canBuild(slot.shape())) {
                    Expr value = inputs.whole(slot.shape()).expression(tape);
                    object.steps().add(slot.statement().apply(object, unblank(value)));
                } else if (tape.flag(odds(slot, empty, density))) {
                    Expr value = slot.values().expression(tape);
                    object.steps().add(slot.statement().apply(object, value));
                }
                tape.close();
            }
        }
        draft.fillDepth--;
        return object.steps().isEmpty() ? made : object;
    }

    private double odds(Slot slot, boolean empty, double density) {
        double odds = switch (slot.way()) {
            case PUBLIC_FIELD -> bare ? 0.8 : 0.1;
            case SETTER -> empty ? density * Math.min(1, SETTERS_AT_ONCE / setters) : 0;
            case BINDER, REQUIRED -> density;
        };
        int depth = inputs.draft.fillDepth;
        if (!inputs.canBuild(slot.shape())) {
            return 0;
        }
        if (slot.identifies()) {
            // An object is as often new as saved.
            return Math.min(odds, 0.5);
        }
        return slot.mayRecurse() ? odds / (1 + depth * depth / 2.0) : odds;
    }

    private static boolean mayRecurse(Shape type) {
        return (!SharedApi.isJdk(type.raw()) && !type.raw().isEnum())
                || type.arguments().stream().anyMatch(FieldFilling::mayRecurse);
    }

    private static Expr unblank(Expr value) {
        return value instanceof Literal literal
                        && literal.value() instanceof String text
                        && text.trim().isBlank()
                ? new Literal("a" + text, String.class)
                : value;
    }
}
