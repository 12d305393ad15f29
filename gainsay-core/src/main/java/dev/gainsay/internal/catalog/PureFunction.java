package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.DirectValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Sequence;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.JavaPrinter;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.SelfDescribing;
import dev.gainsay.internal.expr.ValueExprs;
import dev.gainsay.internal.tape.Tape;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An implementation of a functional interface that gives equal arguments the same result.
 *
 * <p>The tape holds a list of results. The first argument that the function meets gets the first, the next new one the
 * second, and so on round the list. It prints as a table of the arguments that it met.
 */
final class PureFunction implements Plan<Object> {
    /** The arguments met so far. Every copy of one drawn function shares them. */
    private static final class Table {
        final Map<List<Object>, Integer> places = new HashMap<>();
        final List<List<Expr>> arguments = new ArrayList<>();

        synchronized int placeOf(Object[] given) {
            return places.computeIfAbsent(
                    Stream.of(given).map(PureFunction::key).toList(), any -> {
                        arguments.add(Stream.of(given).map(ValueExprs::of).toList());
                        return arguments.size() - 1;
                    });
        }
    }

    private static final Method EQUAL = Members.method(Objects.class, "deepEquals", Object.class, Object.class);

    private final Class<?> type;
    private final Method method;
    private final Sequence<?> results;

    private PureFunction(Class<?> type, Method method, Plan<?> result) {
        this.type = type;
        this.method = method;
        results = new Sequence<>(
                Object.class,
                result,
                1,
                method.getReturnType() == void.class || method.getParameterCount() == 0 ? 1 : Integer.MAX_VALUE);
    }

    /** Empty unless the shape is an interface with one method to implement. */
    static Optional<Recipe> recipe(Shape shape) {
        Class<?> type = shape.raw();
        List<Method> methods = type.isInterface() && !type.isSealed() && !type.isAnnotation()
                ? Members.abstractMethods(type)
                : List.of();
        if (methods.size() != 1) {
            return Optional.empty();
        }
        Method method = methods.get(0);
        return Optional.of(
                method.getReturnType() == void.class
                        ? new Recipe(
                                List.of(),
                                none -> new PureFunction(type, method, new DirectValue<@Nullable Object>(tape -> null)))
                        : new Recipe(
                                List.of(Shape.of(method.getGenericReturnType(), shape.bindings())),
                                result -> new PureFunction(
                                        type,
                                        method,
                                        new Deferred<>(() -> result.get().get(0)))));
    }

    /** Lists, sets and arrays are copied, since the caller may change them afterwards. */
    private static Object key(@Nullable Object argument) {
        if (argument instanceof SelfDescribing || argument == null) {
            return Optional.ofNullable(argument);
        } else if (argument.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(argument))
                    .mapToObj(i -> key(Array.get(argument, i)))
                    .toList();
        }
        return argument instanceof List<?> list
                ? new ArrayList<>(list)
                : argument instanceof Set<?> set ? new HashSet<>(set) : argument;
    }

    @Override
    public Object value(Tape tape) {
        Table table = tape.memo(tape.size(), Table.class, Table::new);
        List<?> values = results.value(tape);
        return Proxy.newProxyInstance(
                Objects.requireNonNullElse(type.getClassLoader(), SelfDescribing.class.getClassLoader()),
                new Class<?>[] {type},
                (proxy, called, given) -> {
                    Object[] arguments = given == null ? new Object[0] : given;
                    if (called.getDeclaringClass() == Object.class) {
                        return switch (called.getName()) {
                            case "equals" -> proxy == arguments[0];
                            case "hashCode" -> System.identityHashCode(proxy);
                            default ->
                                JavaPrinter.brief(stub(
                                        table,
                                        values.stream().map(ValueExprs::of).toList()));
                        };
                    }
                    return called.isDefault()
                            ? callDefault(proxy, called, arguments)
                            : values.get(table.placeOf(arguments) % values.size());
                });
    }

    /** The JDK's own way refuses an interface that this class cannot see. */
    private static @Nullable Object callDefault(Object proxy, Method method, Object[] arguments) throws Throwable {
        Class<?> owner = method.getDeclaringClass();
        if (Modifier.isPublic(owner.getModifiers())) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .unreflectSpecial(method, owner)
                .asFixedArity()
                .bindTo(proxy)
                .invokeWithArguments(arguments);
    }

    @Override
    public Expr expression(Tape tape) {
        Table table = tape.memo(tape.size(), Table.class, Table::new);
        return stub(table, results.expression(tape).elements());
    }

    /** Its one answer is worked out when it is printed, by which time the try has called the function. */
    private Expr stub(Table table, List<Expr> values) {
        return new Expr.Stub(
                type,
                new AbstractList<>() {
                    @Override
                    public Expr.Answer get(int index) {
                        return new Expr.Answer(
                                method, method.getReturnType() == void.class ? null : lookUp(table, values));
                    }

                    @Override
                    public int size() {
                        return 1;
                    }
                },
                null);
    }

    private Expr lookUp(Table table, List<Expr> values) {
        Expr otherwise = values.get(0);
        Expr chain = otherwise;
        List<Expr> parameters = IntStream.range(0, method.getParameterCount())
                .<Expr>mapToObj(i -> new Expr.Argument(i, Object.class))
                .toList();
        for (int place = table.arguments.size() - 1; place > 0; place--) {
            Expr result = values.get(place % values.size());
            if (!result.equals(otherwise)) {
                chain = new Expr.Either(
                        Expr.Call.of(EQUAL, tuple(parameters), tuple(table.arguments.get(place))), result, chain);
            }
        }
        return chain;
    }

    private static Expr tuple(List<Expr> parts) {
        return parts.size() == 1 ? parts.get(0) : ValueExprs.asList(new Expr.ArrayOf(Object[].class, parts));
    }
}
