package dev.gainsay.internal.derive;

import java.lang.annotation.Annotation;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type with its variables and wildcards resolved.
 *
 * @param arguments the type arguments, or an array's component; empty for a raw type
 * @param constraints the annotations that narrow its values, for a catalog that knows them
 */
public record Shape(Class<?> raw, List<Shape> arguments, List<Annotation> constraints) {
    public static final Shape OBJECT = of(Object.class);

    public Shape(Class<?> raw, List<Shape> arguments) {
        this(raw, arguments, List.of());
    }

    /** This shape with further constraints. */
    public Shape constrained(List<Annotation> more) {
        return more.isEmpty()
                ? this
                : new Shape(
                        raw,
                        arguments,
                        Stream.concat(constraints.stream(), more.stream())
                                .distinct()
                                .toList());
    }

    public static Shape of(Type type) {
        return of(type, Map.of());
    }

    /** A variable that is not bound stands for the erasure of its first bound. */
    public static Shape of(Type type, Map<TypeVariable<?>, Shape> bindings) {
        if (type instanceof ParameterizedType generic) {
            return new Shape(
                    (Class<?>) generic.getRawType(),
                    Stream.of(generic.getActualTypeArguments())
                            .map(argument -> of(argument, bindings))
                            .toList());
        } else if (type instanceof GenericArrayType array) {
            Shape component = of(array.getGenericComponentType(), bindings);
            return new Shape(component.raw().arrayType(), List.of(component));
        } else if (type instanceof WildcardType wildcard) {
            Type[] lower = wildcard.getLowerBounds();
            return of(lower.length > 0 ? lower[0] : wildcard.getUpperBounds()[0], bindings);
        } else if (type instanceof TypeVariable<?> variable) {
            Shape bound = bindings.get(variable);
            Type first = variable.getBounds()[0];
            return bound != null
                    ? bound
                    : of(first instanceof ParameterizedType generic ? generic.getRawType() : first, bindings);
        }
        Class<?> raw = (Class<?>) type;
        return new Shape(raw, raw.isArray() ? List.of(of(raw.getComponentType())) : List.of());
    }

    /** A type argument, which is {@code Object} for a raw type. */
    public Shape argument(int index) {
        return index < arguments.size() ? arguments.get(index) : OBJECT;
    }

    /** What the type variables of this type and of all its supertypes stand for. */
    public Map<TypeVariable<?>, Shape> bindings() {
        Map<TypeVariable<?>, Shape> bindings = new HashMap<>();
        TypeVariable<?>[] variables = raw.getTypeParameters();
        for (int i = 0; i < Math.min(variables.length, arguments.size()); i++) {
            bindings.put(variables[i], arguments.get(i));
        }
        for (Type parent : parents(raw)) {
            of(parent, bindings).bindings().forEach(bindings::putIfAbsent);
        }
        return bindings;
    }

    /**
     * Binds the variables in {@code type} so that its values are of this shape.
     *
     * @return false if no binding can do that
     */
    public boolean unify(Type type, Map<TypeVariable<?>, Shape> bindings) {
        if (type instanceof TypeVariable<?> variable) {
            Class<?> bound = of(variable).raw();
            if (!bound.isAssignableFrom(raw)) {
                return raw.isAssignableFrom(bound);
            }
            bindings.putIfAbsent(variable, this);
            return true;
        } else if (type instanceof WildcardType) {
            return true;
        }
        Class<?> other = of(type).raw();
        if (!raw.isAssignableFrom(other)) {
            return false;
        } else if (arguments.isEmpty() || raw.isArray()) {
            return true;
        }
        Type[] given = type instanceof ParameterizedType generic
                ? generic.getActualTypeArguments()
                : other.getTypeParameters();
        if (other == raw) {
            return IntStream.range(0, given.length).allMatch(i -> argument(i).unify(given[i], bindings));
        }
        Map<TypeVariable<?>, Shape> inherited = new HashMap<>();
        Type parent = parents(other).stream()
                .filter(candidate -> raw.isAssignableFrom(of(candidate).raw()))
                .findFirst()
                .orElseThrow();
        TypeVariable<?>[] variables = other.getTypeParameters();
        return unify(parent, inherited)
                && IntStream.range(0, variables.length).allMatch(i -> {
                    Shape bound = inherited.get(variables[i]);
                    return bound == null || bound.unify(given[i], bindings);
                });
    }

    private static List<Type> parents(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .toList();
    }

    /** Written out, because linking the compiler's own takes a fresh JVM tens of milliseconds. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that
                && raw == that.raw
                && arguments.equals(that.arguments)
                && constraints.equals(that.constraints);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * raw.hashCode() + arguments.hashCode()) + constraints.size();
    }

    @Override
    public String toString() {
        if (raw.isArray()) {
            return argument(0) + "[]";
        }
        return raw.getName()
                + (arguments.isEmpty()
                        ? ""
                        : arguments.stream().map(Shape::toString).collect(Collectors.joining(", ", "<", ">")));
    }
}
