package dev.gainsay.internal.catalog;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.derive.Containers;
import dev.gainsay.internal.derive.Converted;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the field that a parameter stands for, and passes on to the parameter what is asked of that field. */
record FieldShapes(Edition edition, List<GivenField> given) {
    static final FieldShapes LATEST = new FieldShapes(Edition.LATEST, List.of());

    /** A field whose generator the user gave. It marks a shape as a constraint does. */
    @SuppressWarnings({"BadAnnotationImplementation", "ImmutableAnnotationChecker"
    }) // It is never compared with an annotation from source.
    record GivenField(Class<?> owner, Field field, Plan<?> plan) implements Annotation {
        static GivenField named(Class<?> owner, String name, Plan<?> plan) {
            Field field = fields(owner).stream()
                    .filter(each -> each.getName().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new BadInput(owner.getSimpleName() + " has no field " + name + ": name one of "
                            + fields(owner).stream().map(Field::getName).toList() + "."));
            return new GivenField(
                    owner, field, new Converted<>(plan, value -> fitted(value, owner, field), same -> same));
        }

        /** An array takes just what a parameter does, widening included. */
        private static @Nullable Object fitted(@Nullable Object value, Class<?> owner, Field field) {
            try {
                Array.set(Array.newInstance(field.getType(), 1), 0, value);
                return value;
            } catch (IllegalArgumentException mismatch) {
                throw new IllegalArgumentException(
                        "The generator for " + describe(owner, field) + " made "
                                + (value == null
                                        ? "null"
                                        : "a " + value.getClass().getName()) + ", but the field is a "
                                + field.getType().getName() + ".",
                        mismatch);
            }
        }

        static Optional<GivenField> of(Shape shape) {
            return shape.constraints().stream()
                    .filter(GivenField.class::isInstance)
                    .map(GivenField.class::cast)
                    .findFirst();
        }

        @Override
        public Class<? extends Annotation> annotationType() {
            return GivenField.class;
        }
    }

    /** The instance fields, the inherited last. */
    static List<Field> fields(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredFields()))
                .filter(field -> !Members.isStatic(field) && !field.isSynthetic())
                .toList();
    }

    static @Nullable Field field(Class<?> type, String name) {
        return fields(type).stream()
                .filter(field -> field.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    static String describe(Class<?> owner, Member member) {
        return owner.getSimpleName() + "." + member.getName();
    }

    Optional<GivenField> given(Class<?> owner, @Nullable Field field) {
        return given.stream()
                .filter(each -> each.owner() == owner && each.field().equals(field))
                .findFirst();
    }

    Limits limits(Shape shape) {
        return new Limits(shape, edition);
    }

    /** A parameter's shape, with the constraints on it and on the field that it stands for. */
    Shape of(Parameter parameter, Shape plain) {
        return with(
                DeclaredShapes.of(parameter, plain),
                parameter.getDeclaringExecutable().getDeclaringClass(),
                fieldOf(parameter));
    }

    /** A field's own shape. */
    Shape of(Class<?> owner, Field field) {
        return with(Shape.of(field.getGenericType()), owner, field);
    }

    /** Adds the constraints on a field and on its getter. A {@code Collection} that fills a {@code Set} becomes a set. */
    Shape with(Shape shape, Class<?> owner, @Nullable Field field) {
        if (field == null || !fills(shape.raw(), field)) {
            return shape;
        }
        Optional<GivenField> generator = given(owner, field);
        if (generator.isPresent()) {
            return new Shape(shape.raw(), List.of(), List.of(generator.get()));
        }
        Class<?> raw = Containers.isContainer(field.getType()) ? field.getType() : shape.raw();
        Shape result = DeclaredShapes.declared(
                new Shape(raw, shape.arguments(), shape.constraints()), field.getAnnotatedType(), field);
        for (Method getter : field.getDeclaringClass().getDeclaredMethods()) {
            if (isGetter(getter, field)) {
                result = DeclaredShapes.declared(result, getter.getAnnotatedReturnType(), getter);
            }
        }
        return result;
    }

    static boolean isGetter(Method method, Field field) {
        return method.getParameterCount() == 0
                && method.getReturnType() == field.getType()
                && (method.getName().equalsIgnoreCase("get" + field.getName())
                        || method.getName().equalsIgnoreCase("is" + field.getName()));
    }

    /** Whether a value of this type is the field's value, or holds just its elements. */
    boolean fills(Class<?> type, Field field) {
        return Members.boxed(field.getType()) == Members.boxed(type)
                || (edition != Edition.FIRST && Containers.isContainer(type) && type.isAssignableFrom(field.getType()));
    }

    boolean takes(Member maker, Field field) {
        return maker instanceof Executable executable
                && Stream.of(executable.getParameters()).anyMatch(each -> field.equals(fieldOf(each)));
    }

    /** By name, or where names were not compiled in, by place if the parameters' types are just the (final) fields'. */
    private @Nullable Field fieldOf(Parameter parameter) {
        Executable maker = parameter.getDeclaringExecutable();
        Class<?> made = maker instanceof Method method ? method.getReturnType() : maker.getDeclaringClass();
        if (made != maker.getDeclaringClass()) {
            return null;
        } else if (parameter.isNamePresent()) {
            return field(made, parameter.getName());
        }
        List<Field> fields = fields(made);
        if (edition != Edition.FIRST && fields.size() != maker.getParameterCount()) {
            fields = fields.stream()
                    .filter(field -> Modifier.isFinal(field.getModifiers()))
                    .toList();
        }
        return fields.stream().map(Field::getType).toList().equals(List.of(maker.getParameterTypes()))
                ? fields.get(List.of(maker.getParameters()).indexOf(parameter))
                : null;
    }
}
