package dev.gainsay.internal.catalog;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Dice;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Refuses a class that would reach a property with a field missing, since the property would say nothing about that. */
final class UnsetFields {
    private static final int SAMPLES = 5;
    private static final String CURE =
            "give it a generator with Gens.of(type, fields), or mark it @OrNull to leave it out.";

    private UnsetFields() {}

    static void refuse(Class<?> type, FieldAssignment assembly, Plan<?> plan, FieldShapes shapes) {
        for (Field field : assembly.unbuildable()) {
            Limits limits = shapes.limits(shapes.of(type, field));
            if (!limits.admitsNull() && !limits.alwaysNull && !hasDefault(field, plan)) {
                throw new BadInput("Cannot build a " + field.getGenericType().getTypeName() + " for the field "
                        + FieldShapes.describe(type, field) + ": register a generator for its type with @Provides, "
                        + CURE);
            }
        }
        if (assembly.recipe().isEmpty() && hasOnlyGetters(type, shapes)) {
            for (Field field : FieldShapes.fields(type)) {
                if (!Modifier.isFinal(field.getModifiers())) {
                    throw new BadInput("No constructor, builder or setter fills the field "
                            + FieldShapes.describe(type, field)
                            + ": add one, or register a generator for the class with @Provides.");
                }
            }
        }
    }

    /** As a class has whose fields a JSON binder sets by reflection. */
    private static boolean hasOnlyGetters(Class<?> type, FieldShapes shapes) {
        List<Member> makers = Makers.of(type, shapes);
        List<Field> fields = FieldShapes.fields(type);
        return makers.size() == 1
                && makers.get(0) instanceof Constructor<?> only
                && only.getParameterCount() == 0
                && Setters.methods(type)
                        .filter(method ->
                                !Members.isOfObject(method) && !method.getName().equals("canEqual"))
                        .allMatch(method -> fields.stream().anyMatch(field -> FieldShapes.isGetter(method, field)));
    }

    /** Whether the class fills the field itself, as in {@code Clock clock = Clock.systemUTC()}. */
    private static boolean hasDefault(Field field, Plan<?> plan) {
        Tape tape = new Tape();
        for (int seed = 0; seed < SAMPLES && field.trySetAccessible(); seed++) {
            tape.roll(new Dice(seed));
            try {
                Object owner = plan.value(tape);
                if (owner != null) {
                    return !isEmpty(field.get(owner));
                }
            } catch (Discard refused) {
                // Perhaps for want of this very field: if all samples are, it has no default.
            } catch (IllegalAccessException e) {
                throw new IllegalStateException("Cannot read " + field, e);
            }
        }
        return false;
    }

    private static boolean isEmpty(@Nullable Object value) {
        return value == null
                || (value instanceof Collection<?> items && items.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty())
                || (value instanceof Optional<?> optional && optional.isEmpty());
    }
}
