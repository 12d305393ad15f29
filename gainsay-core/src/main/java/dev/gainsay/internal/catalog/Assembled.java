package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Deriver;
import dev.gainsay.internal.derive.Made;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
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

/** A value that is started, given one value for each setter or public field, and finished: by a builder, or as a bean. */
final class Assembled implements Plan<@Nullable Object> {
    /** A setter that may be left out is one that could otherwise go on for ever, or that adds to a collection. */
    private record Setter(Member member, Plan<?> argument, boolean optional) {}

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
                        && (methods(type).anyMatch(method -> isSetter(method, null))
                                || !openFields(type).isEmpty())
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
        return new Recipe(
                inputs(start, bindings),
                plans -> new Deferred<>(() -> {
                    Plan<?> first = new Made(start, plans);
                    return new Assembled(
                            finish == null ? orOtherConstructor(first, shape, deriver.get()) : first,
                            started,
                            setters(shape, started, finish, bindings, deriver.get()),
                            finish);
                }));
    }

    private static List<Shape> inputs(Executable start, Map<TypeVariable<?>, Shape> bindings) {
        return Stream.of(start.getParameters())
                .map(parameter -> Shapes.of(parameter, Shape.of(parameter.getParameterizedType(), bindings)))
                .toList();
    }

    /** A bean's other constructors may set what no setter does. */
    private static Plan<?> orOtherConstructor(Plan<?> empty, Shape shape, Deriver deriver) {
        List<Plan<?>> starts = new ArrayList<>(List.of(empty));
        for (Member constructor : Makers.of(shape.raw())) {
            List<Shape> inputs = inputs((Executable) constructor, shape.bindings());
            if (!inputs.isEmpty() && inputs.stream().allMatch(input -> isDerivable(input, deriver))) {
                starts.add(new Made(
                        constructor,
                        () -> inputs.stream().<Plan<?>>map(deriver::plan).toList()));
            }
        }
        return starts.size() == 1 ? empty : OneOf.evenly(Span.label("start of " + shape), starts);
    }

    private static List<Setter> setters(
            Shape shape,
            Class<?> started,
            @Nullable Method finish,
            Map<TypeVariable<?>, Shape> bindings,
            Deriver deriver) {
        List<Member> members = new ArrayList<>(
                methods(started).filter(each -> isSetter(each, finish)).toList());
        if (finish == null) {
            members.addAll(openFields(started));
        }
        Map<String, Setter> setters = new LinkedHashMap<>();
        for (Member member : members) {
            Shape argument = member instanceof Field field
                    ? Shapes.withField(Shape.of(field.getGenericType(), bindings), field)
                    : Shapes.withField(
                            inputs((Method) member, bindings).get(0),
                            Shapes.field(shape.raw(), member.getName().replaceFirst("^(set|with)(?=[A-Z])", "")));
            if (isDerivable(argument, deriver) && ((AccessibleObject) member).trySetAccessible()) {
                boolean optional = (member instanceof Method && member.getName().startsWith("add"))
                        || reaches(argument.raw(), shape.raw(), new HashSet<>());
                setters.putIfAbsent(member.getName(), new Setter(member, deriver.plan(argument), optional));
            }
        }
        return List.copyOf(setters.values());
    }

    /** The public fields that anyone may assign, and for which there is no setter. */
    private static List<Member> openFields(Class<?> type) {
        return Makers.usable(Stream.of(type.getFields())
                .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0
                        && !Makers.isOfJdk(field.getDeclaringClass())
                        && methods(type)
                                .noneMatch(method -> isSetter(method, null)
                                        && method.getName().equalsIgnoreCase("set" + field.getName()))));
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
                        setter.member(), target, new Object[] {setter.argument().value(tape)});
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
                    target = Expr.Call.on(target, (Method) setter.member(), argument);
                } else {
                    Expr.Local local =
                            target instanceof Expr.Local known ? known : new Expr.Local(started, target, null);
                    local.steps()
                            .add(
                                    setter.member() instanceof Field field
                                            ? new Expr.Assign(new Expr.Read(field, local), argument)
                                            : Expr.Call.on(local, (Method) setter.member(), argument));
                    target = local;
                }
            }
        }
        return finish == null ? target : Expr.Call.on(target, finish);
    }

    private boolean isChained(Setter setter) {
        return finish != null && ((Method) setter.member()).getReturnType().isAssignableFrom(started);
    }

    private static boolean isCalled(Setter setter, Tape tape) {
        return !setter.optional() || tape.flag(1.0 / (1 + tape.depth()));
    }

    private static @Nullable Object call(Member member, @Nullable Object target, Object[] arguments) {
        try {
            if (member instanceof Field field) {
                field.set(target, arguments[0]);
                return null;
            }
            return ((Method) member).invoke(target, arguments);
        } catch (InvocationTargetException refusal) {
            throw Made.refused(member, refusal);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot call " + member, e);
        }
    }
}
