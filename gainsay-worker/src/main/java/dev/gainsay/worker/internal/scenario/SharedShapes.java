package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Shape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps values well typed on every side. Erasure lets one call serve both {@code sum(List)} and
 * {@code sum(List<Integer>)}, but only a list of integers is an argument for both.
 */
final class SharedShapes {
    private final SharedApi api;

    SharedShapes(SharedApi api) {
        this.api = api;
    }

    /** The narrowest of the types that the sides give a parameter, or null if no value is of them all. */
    @Nullable
    Shape parameter(Executable member, int index, Shape described) {
        return narrowest(member, described, other -> {
            Type[] generic = other.getGenericParameterTypes();
            return generic.length == other.getParameterCount() ? generic[index] : Object.class;
        });
    }

    /** The same for a method's result. */
    @Nullable
    Shape result(Method method, Shape described) {
        return narrowest(method, described, other -> ((Method) other).getGenericReturnType());
    }

    private @Nullable Shape narrowest(Executable member, Shape described, Function<Executable, Type> part) {
        if (described.raw().getTypeParameters().length == 0 || SharedApi.isJdk(member.getDeclaringClass())) {
            return described;
        }
        Shape narrowest = described;
        for (Executable other : namesakes(member)) {
            Type declared = part.apply(other);
            if (narrowest != null
                    && !declared.getTypeName().equals(part.apply(member).getTypeName())) {
                narrowest = narrower(narrowest, Shape.of(declared));
            }
        }
        return narrowest;
    }

    private List<Executable> namesakes(Executable member) {
        String signature = SharedApi.signature(member);
        try {
            return api.onEachSide(member.getDeclaringClass()).stream()
                    .skip(1)
                    .flatMap(side -> Stream.<Executable>of(
                            member instanceof Constructor ? side.getDeclaredConstructors() : side.getDeclaredMethods()))
                    .filter(other -> other.getName().equals(member.getName())
                            && SharedApi.signature(other).equals(signature))
                    .toList();
        } catch (LinkageError needsAbsentClass) {
            return List.of();
        }
    }

    private @Nullable Shape narrower(Shape mine, Shape theirs) {
        if (!mine.raw().getName().equals(theirs.raw().getName())) {
            Shape other = described(theirs);
            if (other == null || other.raw().isAssignableFrom(mine.raw())) {
                return other == null ? null : mine;
            }
            return mine.raw().isAssignableFrom(other.raw()) ? other : null;
        }
        List<Shape> arguments = new ArrayList<>();
        for (int i = 0; i < Math.max(mine.arguments().size(), theirs.arguments().size()); i++) {
            Shape argument = narrower(mine.argument(i), theirs.argument(i));
            if (argument == null) {
                return null;
            }
            arguments.add(argument);
        }
        return new Shape(mine.raw(), List.copyOf(arguments));
    }

    /** A type of any side in the classes that describe all sides, or null if code cannot name it. */
    @Nullable
    Shape described(Shape shape) {
        Class<?> raw = SharedApi.isJdk(shape.raw())
                ? shape.raw()
                : api.find(shape.raw().getName());
        List<Shape> arguments = shape.arguments().stream()
                .flatMap(argument -> Stream.ofNullable(described(argument)))
                .toList();
        return raw == null || arguments.size() < shape.arguments().size() ? null : new Shape(raw, arguments);
    }
}
