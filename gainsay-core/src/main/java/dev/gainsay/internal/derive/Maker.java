package dev.gainsay.internal.derive;

import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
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
    /**
     * Empty when the member's generic type cannot be the wanted one. Its inputs are a receiver, then its arguments. What
     * is declared with a wider class is cast.
     */
    static Optional<Maker> of(Member member, Shape wanted, Catalog catalog) {
        Map<TypeVariable<?>, Shape> bindings = new HashMap<>();
        Type result = member instanceof Field field
                ? field.getGenericType()
                : member instanceof Method method ? method.getGenericReturnType() : member.getDeclaringClass();
        boolean wider =
                !(result instanceof TypeVariable) && isWider(Shape.of(result).raw(), wanted.raw());
        if (!wider && !wanted.unify(result, bindings)) {
            return Optional.empty();
        }
        List<Shape> inputs = new ArrayList<>();
        if (MadeValue.hasReceiver(member)) {
            Class<?> owner = member.getDeclaringClass();
            inputs.add(new Shape(
                    owner,
                    Stream.of(owner.getTypeParameters())
                            .map(variable -> Shape.of(variable, bindings))
                            .toList()));
        }
        if (member instanceof Executable executable) {
            Parameter[] parameters = executable.getParameters();
            for (int i = 0; i < parameters.length; i++) {
                inputs.add(catalog.narrow(parameters[i], Shape.of(Members.parameterType(executable, i), bindings)));
            }
        }
        Recipe recipe = new Recipe(
                List.copyOf(inputs),
                plans -> wider ? cast(new MadeValue(member, plans), wanted.raw()) : new MadeValue(member, plans));
        return Optional.of(new Maker(recipe, member));
    }

    private static boolean isWider(Class<?> declared, Class<?> wanted) {
        return declared != wanted && declared.isAssignableFrom(wanted);
    }

    private static Plan<?> cast(Plan<?> plan, Class<?> type) {
        return new Converted<>(plan, value -> value, made -> new Expr.Cast(type, made));
    }

    List<Shape> inputs() {
        return recipe.inputs();
    }
}
