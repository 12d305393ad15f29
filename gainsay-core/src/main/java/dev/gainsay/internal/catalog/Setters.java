package dev.gainsay.internal.catalog;

import dev.gainsay.internal.catalog.Setter.Use;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the setters of a builder or a bean, and chooses one for each field.
 *
 * @param product the type of the finished value
 * @param started the class that has the setters: the builder, or the product itself
 * @param finish a builder's {@code build}; null for a bean
 */
record Setters(
        Class<?> product,
        Class<?> started,
        @Nullable Method finish,
        Map<TypeVariable<?>, Shape> bindings,
        FieldShapes shapes) {

    static Setters ofBean(Shape shape, FieldShapes shapes) {
        return new Setters(shape.raw(), shape.raw(), null, shape.bindings(), shapes);
    }

    /** The instance methods that a class has from the user's code. */
    static Stream<Method> methods(Class<?> type) {
        return Makers.usable(Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getMethods()))
                        .distinct())
                .stream()
                .filter(method -> !Members.isStatic(method) && !Makers.isOfJdk(method.getDeclaringClass()))
                .map(Method.class::cast);
    }

    /** Of those whose argument can be built, the best for each field. */
    List<Setter> chosen(Predicate<Shape> derivable) {
        Map<Object, Setter> best = new LinkedHashMap<>();
        for (Setter setter : all()) {
            if (derivable.test(setter.argument()) && ((AccessibleObject) setter.member()).trySetAccessible()) {
                Object key = isFirstEdition() || setter.field() == null
                        ? setter.member().getName()
                        : setter.field();
                best.merge(key, setter, (old, next) -> !isFirstEdition() && rank(next) < rank(old) ? next : old);
            }
        }
        return List.copyOf(best.values());
    }

    /** One of the field's own type comes before a conversion, and an adder, which leaves what was there, comes last. */
    private int rank(Setter setter) {
        if (setter.use() == Use.EACH) {
            return 4;
        }
        boolean converts =
                setter.field() != null && !shapes.fills(setter.argument().raw(), setter.field());
        boolean plain = !setter.member().getName().matches("(with|addAll|putAll)[A-Z].*");
        return (converts ? 2 : 0) + (plain ? 0 : 1);
    }

    List<Setter> all() {
        List<Setter> setters = new ArrayList<>();
        methods(started)
                .filter(method -> method.getParameterCount() == 1)
                .forEach(method -> asSetter(method).ifPresent(setters::add));
        if (finish == null) {
            openFields().forEach(field -> setters.add(whole(field, Shape.of(field.getGenericType(), bindings), field)));
            setters.addAll(throughGetters(setters));
        }
        return setters;
    }

    /** A class with no other setter is no bean, and its collections are its own business. */
    private List<Setter> throughGetters(List<Setter> others) {
        if (others.isEmpty() || isFirstEdition()) {
            return List.of();
        }
        return FieldShapes.fields(product).stream()
                .filter(field -> others.stream().noneMatch(setter -> field.equals(setter.field())))
                .flatMap(field -> LiveCollections.getter(product, field).stream()
                        .map(getter -> adder(
                                getter,
                                Shape.of(field.getGenericType(), bindings).argument(0),
                                field)))
                .filter(setter -> !reaches(setter.argument().argument(0).raw(), new HashSet<>()))
                .toList();
    }

    private boolean isFirstEdition() {
        return shapes.edition() == Edition.FIRST;
    }

    private Optional<Setter> asSetter(Method method) {
        Parameter parameter = method.getParameters()[0];
        Shape argument = shapes.of(parameter, Shape.of(parameter.getParameterizedType(), bindings));
        Field field = fieldFor(method);
        if (!isFirstEdition()) {
            Optional<Field> collection = field == null ? collectionFor(method) : Optional.empty();
            if (collection.isPresent()) {
                return Optional.of(adder(method, argument, collection.get()));
            } else if (field != null && finish == null && isFluent(method, field)) {
                return Optional.of(whole(method, argument, field));
            }
        }
        boolean sets = method.getName().matches("set[A-Z].*") || (finish != null && returnsItsOwner(method));
        return sets && !copies(method) ? Optional.of(whole(method, argument, field)) : Optional.empty();
    }

    private @Nullable Field fieldFor(Method method) {
        String prefixes = isFirstEdition() ? "set|with" : "set|with|addAll|putAll";
        String name = method.getName().replaceFirst("^(" + prefixes + ")(?=[A-Z])", "");
        Field field = FieldShapes.field(product, name);
        return field != null || isFirstEdition() ? field : FieldShapes.field(product, "is" + name);
    }

    /** As {@code name(String)}, or {@code withName(String)} on a class that may return a changed copy. */
    private boolean isFluent(Method method, Field field) {
        return shapes.fills(method.getParameterTypes()[0], field)
                && (method.getReturnType() == void.class || returnsItsOwner(method));
    }

    private boolean returnsItsOwner(Method method) {
        return method.getReturnType() != Object.class
                && method.getReturnType().isAssignableFrom(finish == null ? started : finish.getDeclaringClass());
    }

    /** Lombok's own methods for that have a dollar in their names. */
    private boolean copies(Method method) {
        return finish != null
                && (method.getParameterTypes()[0] == finish.getDeclaringClass()
                        || method.getName().matches("from|mergeFrom|copyOf")
                        || (!isFirstEdition() && method.getName().contains("$")));
    }

    /** The collection to which a method adds one element: {@code addEntry}, or {@code entry} for Lombok's singular. */
    private Optional<Field> collectionFor(Method method) {
        boolean named = method.getName().matches("add([A-Z].*)?");
        if (finish == null ? !named : !returnsItsOwner(method) || hasOwnField(method)) {
            return Optional.empty();
        }
        Class<?> element = Members.boxed(
                Shape.of(method.getGenericParameterTypes()[0], bindings).raw());
        String singular = (named ? method.getName().substring(3) : method.getName()).toLowerCase(Locale.ROOT);
        String stem = singular.substring(0, Math.max(0, singular.length() - 1));
        Predicate<Field> isPlural =
                field -> field.getName().toLowerCase(Locale.ROOT).startsWith(stem);
        return FieldShapes.fields(product).stream()
                .filter(field -> Collection.class.isAssignableFrom(field.getType())
                        && Shape.of(field.getGenericType(), bindings)
                                .argument(0)
                                .raw()
                                .isAssignableFrom(element)
                        && (isPlural.test(field) || (finish != null && isCleared(field))))
                .min(Comparator.comparing(field -> !isPlural.test(field)));
    }

    private boolean hasOwnField(Method method) {
        return FieldShapes.field(started, method.getName()) != null;
    }

    private boolean isCleared(Field field) {
        return methods(started).anyMatch(method -> method.getName().equalsIgnoreCase("clear" + field.getName()));
    }

    private Setter adder(Method method, Shape element, Field field) {
        Shape boxed = new Shape(Members.boxed(element.raw()), element.arguments(), element.constraints());
        Shape all = new FieldShapes(shapes.edition(), List.of())
                .with(new Shape(Collection.class, List.of(boxed)), product, field);
        return new Setter(method, all, Use.EACH, field);
    }

    private Setter whole(Member member, Shape plain, @Nullable Field field) {
        Shape argument = shapes.with(plain, product, field);
        boolean recurses = reaches(argument.raw(), new HashSet<>());
        boolean optional;
        if (isFirstEdition()) {
            optional = recurses || (member instanceof Method && member.getName().startsWith("add"));
        } else {
            boolean required = shapes.limits(argument).notNull
                    || shapes.given(product, field).isPresent();
            optional = (recurses && !required)
                    || (field == null && member.getName().matches("add([A-Z].*)?"));
        }
        return new Setter(member, argument, optional ? Use.AT_MOST_ONCE : Use.ONCE, field);
    }

    /** The public fields that anyone may assign, and for which there is no {@code set} method. */
    private Stream<Field> openFields() {
        return Makers.usable(Stream.of(started.getFields())
                        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0
                                && !Makers.isOfJdk(field.getDeclaringClass())
                                && methods(started)
                                        .noneMatch(method -> method.getParameterCount() == 1
                                                && method.getName().matches("set[A-Z].*")
                                                && method.getName().equalsIgnoreCase("set" + field.getName()))))
                .stream()
                .map(Field.class::cast);
    }

    private boolean reaches(Class<?> from, Set<Class<?>> seen) {
        if (Makers.isOfJdk(from)) {
            return isFirstEdition() && from.isAssignableFrom(product);
        }
        return from.isAssignableFrom(product)
                || (seen.add(from)
                        && FieldShapes.fields(from).stream()
                                .map(Field::getType)
                                .anyMatch(type -> !Makers.isOfJdk(type) && reaches(type, seen)));
    }

    /** The fields that some setter could fill. */
    List<Field> fields() {
        return all().stream()
                .map(Setter::field)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }
}
