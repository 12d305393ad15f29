package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Shape;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;

/** Reads the annotations of a declaration into the shape of its type. */
public final class DeclaredShapes {
    private DeclaredShapes() {}

    public static Shape of(AnnotatedType type) {
        return annotate(Shape.of(type.getType()), type);
    }

    /** A parameter's shape, with the constraints on it. */
    public static Shape of(Parameter parameter, Shape plain) {
        return declared(plain, parameter.getAnnotatedType(), parameter);
    }

    /**
     * In {@code @Size(max = 3) @InRange(min = 0) int[]} the compiler puts both annotations on the declaration and on
     * {@code int}. Each goes to the one that it can mean.
     */
    static Shape declared(Shape shape, AnnotatedType type, AnnotatedElement declaration) {
        List<Annotation> own = Constraint.among(declaration.getAnnotations());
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
                    .constrained(Constraint.among(type.getAnnotations()));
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
                .constrained(Constraint.among(type.getAnnotations()));
    }
}
