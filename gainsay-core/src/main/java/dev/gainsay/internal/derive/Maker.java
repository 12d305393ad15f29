package dev.gainsay.internal.derive;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A member that yields a wanted shape, and the shapes that it needs: a receiver if it has one, then its arguments. */
record Maker(Member member, List<Shape> inputs) {
    /** Empty when the member's generic type cannot be the wanted one. */
    static Optional<Maker> of(Member member, Shape wanted) {
        Map<TypeVariable<?>, Shape> bindings = new HashMap<>();
        Type result = member instanceof Field field
                ? field.getGenericType()
                : member instanceof Method method ? method.getGenericReturnType() : member.getDeclaringClass();
        if (!wanted.unify(result, bindings)) {
            return Optional.empty();
        }
        List<Shape> inputs = new ArrayList<>();
        if (Made.hasReceiver(member)) {
            Class<?> owner = member.getDeclaringClass();
            inputs.add(new Shape(
                    owner,
                    Stream.of(owner.getTypeParameters())
                            .map(variable -> Shape.of(variable, bindings))
                            .toList()));
        }
        if (member instanceof Executable executable) {
            Stream.of(executable.getParameters())
                    .forEach(parameter -> inputs.add(Shape.of(parameter.getParameterizedType(), bindings)));
        }
        return Optional.of(new Maker(member, List.copyOf(inputs)));
    }
}
