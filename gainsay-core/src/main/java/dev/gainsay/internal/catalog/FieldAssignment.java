package dev.gainsay.internal.catalog;

import dev.gainsay.internal.catalog.AssembledValue.Filling;
import dev.gainsay.internal.catalog.Setter.Use;
import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Deriver;
import dev.gainsay.internal.derive.Distinct;
import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Sequence;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Span;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a class of the user's gets its fields: from a builder or as a bean, and then from setters for those still unset. */
final class FieldAssignment {
    private final Shape shape;
    private final FieldShapes shapes;
    private final Deriver deriver;
    private final Setters own;

    /** The builder's or the bean's start; null for a class that constructors or factories make. */
    private final @Nullable Executable start;

    /** The setters that follow the start. */
    private final Setters first;

    private FieldAssignment(Shape shape, Deriver deriver, @Nullable Executable start, Setters first) {
        this.shape = shape;
        this.shapes = first.shapes();
        this.deriver = deriver;
        this.own = Setters.ofBean(shape, shapes);
        this.start = start;
        this.first = first;
    }

    static FieldAssignment of(Shape shape, FieldShapes shapes, Deriver deriver) {
        Class<?> type = shape.raw();
        for (Executable start : builderStarts(type)) {
            Class<?> builder = start instanceof Method method ? method.getReturnType() : start.getDeclaringClass();
            Method finish = Setters.methods(builder)
                    .filter(method -> method.getName().equals("build")
                            && method.getParameterCount() == 0
                            && type.isAssignableFrom(method.getReturnType()))
                    .findFirst()
                    .orElse(null);
            if (finish != null && !List.of(start.getParameterTypes()).contains(type)) {
                Map<TypeVariable<?>, Shape> bindings = shape.bindings();
                shape.unify(finish.getGenericReturnType(), bindings);
                finish.trySetAccessible();
                return new FieldAssignment(shape, deriver, start, new Setters(type, builder, finish, bindings, shapes));
            }
        }
        List<Member> makers = Makers.of(type, shapes);
        Setters own = Setters.ofBean(shape, shapes);
        boolean isBean = !makers.isEmpty()
                && makers.get(0) instanceof Constructor<?> empty
                && empty.getParameterCount() == 0
                && !own.all().isEmpty();
        return new FieldAssignment(shape, deriver, isBean ? (Executable) makers.get(0) : null, own);
    }

    private static List<Executable> builderStarts(Class<?> type) {
        Stream<Executable> constructors = Stream.of(type.getDeclaredClasses())
                .filter(nested ->
                        Modifier.isStatic(nested.getModifiers()) && !Modifier.isAbstract(nested.getModifiers()))
                .flatMap(nested -> Stream.of(nested.getDeclaredConstructors()));
        return Makers.usable(
                        Stream.concat(Stream.of(type.getDeclaredMethods()).filter(Members::isStatic), constructors))
                .stream()
                .map(Executable.class::cast)
                .sorted(Comparator.comparing(each -> each instanceof Constructor))
                .toList();
    }

    /** Empty if the class has no builder and is no bean. */
    Optional<Recipe> recipe() {
        return Optional.ofNullable(start)
                .map(maker -> new Recipe(
                        inputs(maker),
                        plans -> new Deferred<>(() -> {
                            Plan<?> made = new MadeValue(maker, plans);
                            return new AssembledValue(
                                    first.finish() == null ? orOtherConstructor(made) : made,
                                    first.started(),
                                    fillings(early()),
                                    first.finish());
                        })));
    }

    /** What a builder, a constructor or a factory has made, with the fields set that it left out. */
    Plan<?> completed(Plan<?> made) {
        return lateFields().isEmpty()
                ? made
                : new Deferred<>(() -> new AssembledValue(made, shape.raw(), fillings(late()), null));
    }

    /** The setters that are called. */
    List<Setter> setters() {
        return Stream.concat(early().stream(), late().stream()).toList();
    }

    /** The fields that have a setter, but none whose argument can be built. */
    List<Field> unbuildable() {
        List<Setter> called = setters();
        return Stream.concat(start == null ? Stream.empty() : first.fields().stream(), lateFields().stream())
                .filter(field -> called.stream().noneMatch(setter -> field.equals(setter.field())))
                .toList();
    }

    private List<Setter> early() {
        return start == null ? List.of() : first.chosen(this::isDerivable);
    }

    private List<Setter> late() {
        List<Field> fields = lateFields();
        return own.chosen(this::isDerivable).stream()
                .filter(setter -> setter.field() != null && fields.contains(setter.field()))
                .toList();
    }

    /** A class that keeps instances of itself may hand out the same one again, so that is not changed. */
    private List<Field> lateFields() {
        List<Member> makers = start == null ? Makers.of(shape.raw(), shapes) : List.of(start);
        boolean isBean = start != null && first.finish() == null;
        boolean mayBeShared = start == null
                && makers.stream().anyMatch(maker -> !(maker instanceof Constructor))
                && Stream.of(shape.raw().getDeclaredFields())
                        .anyMatch(field -> Members.isStatic(field)
                                && field.getGenericType()
                                        .getTypeName()
                                        .contains(shape.raw().getName()));
        if (shapes.edition() == Edition.FIRST || isBean || mayBeShared || makers.isEmpty()) {
            return List.of();
        }
        List<Field> built = start == null ? List.of() : first.fields();
        return own.all().stream()
                .filter(setter -> setter.use() != Use.EACH || !anyTakesAContainer(makers))
                .flatMap(setter -> Stream.ofNullable(setter.field()))
                .filter(field ->
                        !built.contains(field) && !makers.stream().allMatch(maker -> shapes.takes(maker, field)))
                .distinct()
                .toList();
    }

    /** It may be the field's elements, even where the parameter's name does not tell. */
    private static boolean anyTakesAContainer(List<Member> makers) {
        return makers.stream()
                .anyMatch(maker -> maker instanceof Executable executable
                        && Stream.of(executable.getParameterTypes())
                                .anyMatch(type -> type.isArray() || Iterable.class.isAssignableFrom(type)));
    }

    private List<Filling> fillings(List<Setter> setters) {
        return setters.stream()
                .map(setter -> new Filling(
                        setter,
                        setter.use() == Use.EACH ? elements(setter.argument()) : deriver.plan(setter.argument())))
                .toList();
    }

    private Plan<?> elements(Shape collection) {
        Limits limits = shapes.limits(collection);
        Sequence<?> sequence =
                new Sequence<>(Object.class, deriver.plan(collection.argument(0)), limits.minSize, limits.maxSize);
        return limits.unique || Set.class.isAssignableFrom(collection.raw())
                ? new Distinct<>(sequence, element -> element)
                : sequence;
    }

    private List<Shape> inputs(Executable maker) {
        return Stream.of(maker.getParameters())
                .map(parameter -> shapes.of(parameter, Shape.of(parameter.getParameterizedType(), first.bindings())))
                .toList();
    }

    /** A bean's other constructors may set what no setter does. */
    private Plan<?> orOtherConstructor(Plan<?> empty) {
        List<Plan<?>> starts = new ArrayList<>(List.of(empty));
        for (Member constructor : Makers.of(shape.raw(), shapes)) {
            List<Shape> inputs = inputs((Executable) constructor);
            if (!inputs.isEmpty() && inputs.stream().allMatch(this::isDerivable)) {
                starts.add(new MadeValue(
                        constructor,
                        () -> inputs.stream().<Plan<?>>map(deriver::plan).toList()));
            }
        }
        return starts.size() == 1 ? empty : OneOf.evenly(Span.label("start of " + shape), starts);
    }

    private boolean isDerivable(Shape wanted) {
        return deriver.canDerive(wanted) && wanted.arguments().stream().allMatch(this::isDerivable);
    }
}
