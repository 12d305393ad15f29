package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the annotations of a declaration into the shape of its type. */
public final class Shapes {
    private Shapes() {}

    public static Shape of(AnnotatedType type) {
        return annotate(Shape.of(type.getType()), type);
    }

    /** A parameter's shape, with the constraints on it and on the field that it stands for. */
    public static Shape of(Parameter parameter, Shape plain) {
        return withField(declared(plain, parameter.getAnnotatedType(), parameter), fieldOf(parameter));
    }

    /** Adds the constraints on a field, and on its getter. */
    static Shape withField(Shape shape, @Nullable Field field) {
        if (field == null || Members.boxed(field.getType()) != Members.boxed(shape.raw())) {
            return shape;
        }
        Shape result = declared(shape, field.getAnnotatedType(), field);
        for (Method getter : field.getDeclaringClass().getDeclaredMethods()) {
            String name = getter.getName();
            if (getter.getParameterCount() == 0
                    && getter.getReturnType() == field.getType()
                    && (name.equalsIgnoreCase("get" + field.getName())
                            || name.equalsIgnoreCase("is" + field.getName()))) {
                result = declared(result, getter.getAnnotatedReturnType(), getter);
            }
        }
        return result;
    }

    static @Nullable Field field(Class<?> type, String name) {
        return fields(type).stream()
                .filter(field -> field.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    /** The instance fields, the inherited last. */
    static List<Field> fields(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Stream.of(each.getDeclaredFields()))
                .filter(field -> !Members.isStatic(field) && !field.isSynthetic())
                .toList();
    }

    /** By name, or where names were not compiled in, by place if the parameters' types are just the fields'. */
    private static @Nullable Field fieldOf(Parameter parameter) {
        Executable maker = parameter.getDeclaringExecutable();
        Class<?> made = maker instanceof Method method ? method.getReturnType() : maker.getDeclaringClass();
        if (made != maker.getDeclaringClass()) {
            return null;
        } else if (parameter.isNamePresent()) {
            return field(made, parameter.getName());
        }
        List<Field> fields = fields(made);
        return fields.stream().map(Field::getType).toList().equals(List.of(maker.getParameterTypes()))
                ? fields.get(List.of(maker.getParameters()).indexOf(parameter))
                : null;
    }

    /**
     * In {@code @Size(max = 3) @InRange(min = 0) int[]} the compiler puts both annotations on the declaration and on
     * {@code int}. Each goes to the one that it can mean.
     */
    private static Shape declared(Shape shape, AnnotatedType type, AnnotatedElement declaration) {
        List<Annotation> own = Limits.among(declaration.getAnnotations());
        if (!shape.raw().isArray()) {
            return annotate(shape, type).constrained(own);
        }
        List<Annotation> ofArray = own.stream().filter(Limits::suitsContainers).toList();
        List<Annotation> ofElements =
                own.stream().filter(each -> !ofArray.contains(each)).toList();
        return onElements(annotate(shape, type), ofElements, ofArray).constrained(ofArray);
    }

    private static Shape onElements(Shape shape, List<Annotation> added, List<Annotation> removed) {
        if (shape.raw().isArray()) {
            return new Shape(shape.raw(), List.of(onElements(shape.argument(0), added, removed)), shape.constraints());
        }
        return new Shape(
                        shape.raw(),
                        shape.arguments(),
                        shape.constraints().stream()
                                .filter(each -> !removed.contains(each))
                                .toList())
                .constrained(added);
    }

    private static Shape annotate(Shape shape, AnnotatedType type) {
        if (type instanceof AnnotatedWildcardType wildcard) {
            AnnotatedType[] lower = wildcard.getAnnotatedLowerBounds();
            return annotate(shape, lower.length > 0 ? lower[0] : wildcard.getAnnotatedUpperBounds()[0])
                    .constrained(Limits.among(type.getAnnotations()));
        }
        AnnotatedType[] parts = type instanceof AnnotatedParameterizedType generic
                ? generic.getAnnotatedActualTypeArguments()
                : type instanceof AnnotatedArrayType array
                        ? new AnnotatedType[] {array.getAnnotatedGenericComponentType()}
                        : new AnnotatedType[0];
        List<Shape> arguments = new ArrayList<>(shape.arguments());
        for (int i = 0; i < Math.min(parts.length, arguments.size()); i++) {
            arguments.set(i, annotate(arguments.get(i), parts[i]));
        }
        return new Shape(shape.raw(), List.copyOf(arguments), shape.constraints())
                .constrained(Limits.among(type.getAnnotations()));
    }
}
