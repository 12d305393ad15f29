package dev.gainsay.internal.derive;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A recipe as a deriver uses it.
 *
 * @param member what it calls, if it is one member
 */
record Maker(Recipe recipe, @Nullable Member member) {
    /** Empty when the member's generic type cannot be the wanted one. Its inputs are a receiver, then its arguments. */
    static Optional<Maker> of(Member member, Shape wanted, Catalog catalog) {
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
            for (Parameter parameter : executable.getParameters()) {
                inputs.add(catalog.narrow(parameter, Shape.of(parameter.getParameterizedType(), bindings)));
            }
        }
        return Optional.of(new Maker(new Recipe(List.copyOf(inputs), plans -> new Made(member, plans)), member));
    }

    List<Shape> inputs() {
        return recipe.inputs();
    }
}
