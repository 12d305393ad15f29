package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Made;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Scalar;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What stands for the JDK's abstract types, streams and functions. */
final class JdkRecipes {
    private static final Shape INTEGER = Shape.of(Integer.class);
    private static final Shape STRING = Shape.of(String.class);

    private JdkRecipes() {}

    static List<Recipe> of(Shape shape) {
        Class<?> type = shape.raw();
        if (type == Object.class || type == Serializable.class) {
            return List.of(Recipe.as(INTEGER), Recipe.as(STRING));
        } else if (type == Number.class) {
            return Stream.of(Integer.class, Long.class, Double.class, BigDecimal.class)
                    .map(Shape::of)
                    .map(Recipe::as)
                    .toList();
        } else if (type == Comparable.class) {
            return List.of(Recipe.as(
                    Comparable.class.isAssignableFrom(shape.argument(0).raw())
                                    && shape.argument(0).raw() != type
                            ? shape.argument(0)
                            : INTEGER));
        } else if (type == CharSequence.class) {
            return List.of(Recipe.as(STRING));
        } else if (type == Comparator.class) {
            // Any function of two arguments would break the contract of a comparator.
            return calling(
                    Members.method(type, "comparingInt", ToIntFunction.class),
                    new Shape(ToIntFunction.class, shape.arguments()));
        } else if (type == Stream.class || type == Iterator.class) {
            return calling(
                    Members.method(List.class, type == Stream.class ? "stream" : "iterator"),
                    new Shape(List.class, shape.arguments(), shape.constraints()));
        } else if (type == IntStream.class || type == LongStream.class || type == DoubleStream.class) {
            Class<?> array =
                    type == IntStream.class ? int[].class : type == LongStream.class ? long[].class : double[].class;
            return calling(Members.method(Arrays.class, "stream", array), Shape.of(array));
        } else if (type == EnumSet.class) {
            return List.of(new Recipe(
                    List.of(new Shape(Set.class, shape.arguments(), shape.constraints())),
                    set -> enumSet(
                            shape.argument(0).raw(),
                            new Deferred<>(() -> set.get().get(0)))));
        }
        return type.isAnnotationPresent(FunctionalInterface.class)
                ? PureFunction.recipe(shape).stream().toList()
                : List.of();
    }

    private static List<Recipe> calling(Method method, Shape input) {
        return List.of(new Recipe(List.of(input), plans -> new Made(method, plans)));
    }

    private static Plan<?> enumSet(Class<?> element, Plan<?> members) {
        Made empty = Made.of(
                Members.method(EnumSet.class, "noneOf", Class.class), new Scalar<>(Class.class, tape -> element));
        Method addAll = Members.method(Collection.class, "addAll", Collection.class);
        return new Plan<>() {
            @Override
            public Object value(Tape tape) {
                @SuppressWarnings("unchecked") // Its members are of the enum that it was made for.
                Collection<Object> set = (Collection<Object>) Objects.requireNonNull(empty.value(tape));
                set.addAll((Collection<?>) members.value(tape));
                return set;
            }

            @Override
            public Expr expression(Tape tape) {
                Expr.Local set = new Expr.Local(EnumSet.class, empty.expression(tape), null);
                set.steps().add(Expr.Call.on(set, addAll, members.expression(tape)));
                return set;
            }
        };
    }
}
