package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.JdkTypes;
import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Scalar;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.gen.Plans;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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

    private static final Method NONE_OF = Members.method(EnumSet.class, "noneOf", Class.class);
    private static final Method ADD_ALL = Members.method(Set.class, "addAll", Collection.class);

    private JdkRecipes() {}

    /** Whether the type is made from a container, to which its constraints are passed on. */
    static boolean isSized(Class<?> type) {
        return type == Stream.class || type == Iterator.class || type == EnumSet.class || type == EnumMap.class;
    }

    static List<Recipe> of(Shape shape) {
        Class<?> type = shape.raw();
        List<Shape> standIns = JdkTypes.standIns(type).inProperties();
        if (!standIns.isEmpty()) {
            return standIns.stream().map(Recipe::as).toList();
        } else if (type == Comparable.class) {
            return List.of(Recipe.as(
                    Comparable.class.isAssignableFrom(shape.argument(0).raw())
                                    && shape.argument(0).raw() != type
                            ? shape.argument(0)
                            : INTEGER));

        } else if (type == Comparator.class) {
            // Any function of two arguments would break the contract of a comparator.
            return calling(
                    Members.method(type, "comparingInt", ToIntFunction.class),
                    new Shape(ToIntFunction.class, shape.arguments()));
        } else if (type == Stream.class || type == Iterator.class) {
            return calling(
                    (Method) JdkTypes.makers(type).get(0),
                    new Shape(List.class, shape.arguments(), shape.constraints()));
        } else if (type == IntStream.class || type == LongStream.class || type == DoubleStream.class) {
            Method stream = (Method) JdkTypes.makers(type).get(0);
            return calling(stream, Shape.of(stream.getParameterTypes()[0]));
        } else if (type == EnumSet.class) {
            return filling(shape, NONE_OF, ADD_ALL);
        } else if (type == EnumMap.class) {
            return filling(
                    shape, Members.constructor(type, Class.class), Members.method(Map.class, "putAll", Map.class));
        }
        return type.isAnnotationPresent(FunctionalInterface.class)
                ? PureFunction.recipe(shape).stream().toList()
                : List.of();
    }

    /** Every set of an enum's constants, each from just one tape, so that they can all be tried. */
    static List<Recipe> subsets(Shape shape) {
        Class<?> element = shape.argument(0).raw();
        return List.of(new Recipe(
                List.of(),
                none -> filled(
                        EnumSet.class,
                        MadeValue.of(NONE_OF, new Scalar<>(Class.class, tape -> element)),
                        ADD_ALL,
                        Plans.subsets(List.<Object>of(element.getEnumConstants())))));
    }

    private static List<Recipe> calling(Method method, Shape input) {
        return List.of(new Recipe(List.of(input), plans -> new MadeValue(method, plans)));
    }

    /** A container that is made empty for an enum, and then filled from an ordinary one. */
    private static List<Recipe> filling(Shape shape, Member maker, Method fill) {
        MadeValue empty = MadeValue.of(
                maker, new Scalar<>(Class.class, tape -> shape.argument(0).raw()));
        return List.of(new Recipe(
                List.of(new Shape(fill.getDeclaringClass(), shape.arguments(), shape.constraints())),
                plans -> filled(
                        shape.raw(),
                        empty,
                        fill,
                        new Deferred<>(() -> plans.get().get(0)))));
    }

    private static Plan<?> filled(Class<?> type, MadeValue empty, Method fill, Plan<?> members) {
        return new Plan<>() {
            @Override
            @SuppressWarnings("unchecked") // Its members are of the enum that it was made for.
            public Object value(Tape tape) {
                Object container = Objects.requireNonNull(empty.value(tape));
                if (container instanceof Map<?, ?> map) {
                    ((Map<Object, Object>) map).putAll((Map<?, ?>) members.value(tape));
                } else {
                    ((Collection<Object>) container).addAll((Collection<?>) members.value(tape));
                }
                return container;
            }

            @Override
            public Expr expression(Tape tape) {
                Expr.Local container = new Expr.Local(type, empty.expression(tape), null);
                container.steps().add(Expr.Call.on(container, fill, members.expression(tape)));
                return container;
            }
        };
    }
}
