package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Deriver;
import dev.gainsay.internal.derive.Made;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.TypeVariable;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value that is started, given one call to each setter, and finished: by a builder, or as a bean. */
final class Assembled implements Plan<@Nullable Object> {
    /** A setter that may be left out is one that could otherwise go on for ever, or that adds to a collection. */
    private record Setter(Method method, Plan<?> argument, boolean optional) {}

    private final Plan<?> start;
    private final Class<?> started;
    private final List<Setter> setters;
    private final @Nullable Method finish;

    private Assembled(Plan<?> start, Class<?> started, List<Setter> setters, @Nullable Method finish) {
        this.start = start;
        this.started = started;
        this.setters = setters;
        this.finish = finish;
    }

    /** Empty if the class has no builder and is no bean. */
    static Optional<Recipe> recipe(Shape shape, Supplier<Deriver> deriver) {
        Class<?> type = shape.raw();
        List<Member> starts = Makers.usable(Stream.<Executable>concat(
                Stream.of(type.getDeclaredMethods()).filter(Members::isStatic),
                Stream.of(type.getDeclaredClasses())
                        .filter(nested ->
                                Modifier.isStatic(nested.getModifiers()) && !Modifier.isAbstract(nested.getModifiers()))
                        .flatMap(nested -> Stream.of(nested.getDeclaredConstructors()))));
        for (Member member : starts.stream()
                .sorted(Comparator.comparing(each -> each instanceof Constructor))
                .toList()) {
            Executable start = (Executable) member;
            Class<?> builder = start instanceof Method method ? method.getReturnType() : start.getDeclaringClass();
            Optional<Method> finish = methods(builder)
                    .filter(method -> method.getName().equals("build")
                            && method.getParameterCount() == 0
                            && type.isAssignableFrom(method.getReturnType()))
                    .findFirst();
            if (finish.isPresent() && !List.of(start.getParameterTypes()).contains(type)) {
                return Optional.of(recipe(shape, start, builder, finish.get(), deriver));
            }
        }
        List<Member> makers = Makers.of(type);
        return makers.size() > 0
                        && makers.get(0) instanceof Constructor<?> empty
                        && empty.getParameterCount() == 0
                        && methods(type).anyMatch(method -> isSetter(method, null))
                ? Optional.of(recipe(shape, empty, type, null, deriver))
                : Optional.empty();
    }

    private static Recipe recipe(
            Shape shape, Executable start, Class<?> started, @Nullable Method finish, Supplier<Deriver> deriver) {
        Map<TypeVariable<?>, Shape> bindings = shape.bindings();
        if (finish != null) {
            shape.unify(finish.getGenericReturnType(), bindings);
            finish.trySetAccessible();
        }
        List<Shape> inputs = Stream.of(start.getParameters())
                .map(parameter -> Shapes.of(parameter, Shape.of(parameter.getParameterizedType(), bindings)))
                .toList();
        return new Recipe(
                inputs,
                plans -> new Deferred<>(() -> {
                    Map<String, Setter> setters = new LinkedHashMap<>();
                    for (Method method : methods(started)
                            .filter(each -> isSetter(each, finish))
                            .toList()) {
                        Parameter parameter = method.getParameters()[0];
                        Field field =
                                Shapes.field(shape.raw(), method.getName().replaceFirst("^(set|with)(?=[A-Z])", ""));
                        Shape argument = Shapes.withField(
                                Shapes.of(parameter, Shape.of(parameter.getParameterizedType(), bindings)), field);
                        if (isDerivable(argument, deriver.get()) && method.trySetAccessible()) {
                            boolean optional = method.getName().startsWith("add")
                                    || reaches(argument.raw(), shape.raw(), new HashSet<>());
                            setters.putIfAbsent(
                                    method.getName(),
                                    new Setter(method, deriver.get().plan(argument), optional));
                        }
                    }
                    return new Assembled(new Made(start, plans), started, List.copyOf(setters.values()), finish);
                }));
    }

    private static boolean isDerivable(Shape shape, Deriver deriver) {
        return deriver.canDerive(shape)
                && shape.arguments().stream().allMatch(argument -> isDerivable(argument, deriver));
    }

    private static Stream<Method> methods(Class<?> type) {
        return Makers.usable(Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getMethods()))
                        .distinct())
                .stream()
                .filter(method -> !Members.isStatic(method) && !Makers.isOfJdk(method.getDeclaringClass()))
                .map(Method.class::cast);
    }

    private static boolean isSetter(Method method, @Nullable Method finish) {
        if (method.getParameterCount() != 1) {
            return false;
        }
        Class<?> parameter = method.getParameterTypes()[0];
        boolean copies = finish != null
                && (parameter == finish.getDeclaringClass() || method.getName().matches("from|mergeFrom|copyOf"));
        return !copies
                && (method.getName().matches("set[A-Z].*")
                        || (finish != null
                                && method.getReturnType() != Object.class
                                && method.getReturnType().isAssignableFrom(finish.getDeclaringClass())));
    }

    private static boolean reaches(Class<?> from, Class<?> goal, Set<Class<?>> seen) {
        return from.isAssignableFrom(goal)
                || (!Makers.isOfJdk(from)
                        && seen.add(from)
                        && Shapes.fields(from).stream()
                                .anyMatch(field ->
                                        !Makers.isOfJdk(field.getType()) && reaches(field.getType(), goal, seen)));
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that this Plan is of a nullable type.
    public @Nullable Object value(Tape tape) {
        Object target = start.value(tape);
        for (Setter setter : setters) {
            if (isCalled(setter, tape)) {
                Object next = call(
                        setter.method(), target, new Object[] {setter.argument().value(tape)});
                target = isChained(setter) ? next : target;
            }
        }
        return finish == null ? target : call(finish, target, new Object[0]);
    }

    @Override
    public Expr expression(Tape tape) {
        Expr target = start.expression(tape);
        for (Setter setter : setters) {
            if (isCalled(setter, tape)) {
                Expr argument = setter.argument().expression(tape);
                if (isChained(setter)) {
                    target = Expr.Call.on(target, setter.method(), argument);
                } else {
                    Expr.Local local =
                            target instanceof Expr.Local known ? known : new Expr.Local(started, target, null);
                    local.steps().add(Expr.Call.on(local, setter.method(), argument));
                    target = local;
                }
            }
        }
        return finish == null ? target : Expr.Call.on(target, finish);
    }

    private boolean isChained(Setter setter) {
        return finish != null && setter.method().getReturnType().isAssignableFrom(started);
    }

    private static boolean isCalled(Setter setter, Tape tape) {
        return !setter.optional() || tape.flag(1.0 / (1 + tape.depth()));
    }

    private static @Nullable Object call(Method method, @Nullable Object target, Object[] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException refusal) {
            throw Made.refused(method, refusal);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot call " + method, e);
        }
    }
}
