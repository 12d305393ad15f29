package dev.gainsay.internal.catalog;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.catalog.Validated.Requirement;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Members;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a derived value must meet beyond what its plan was narrowed to. */
final class Requirements {
    private Requirements() {}

    /** The validators of the constraints on a shape itself. They judge each field alone, so that few draws are lost. */
    static List<Requirement> ofAnnotations(List<Annotation> annotations, Class<?> type) {
        return Constraint.all(annotations).stream()
                .flatMap(constraint -> validator(constraint, type).stream())
                .toList();
    }

    /** Outside a class there is no bean to give to a {@code Validator}, so each constraint must be known here. */
    static void refuseUnknown(Shape shape) {
        for (Constraint constraint : Constraint.all(shape.constraints())) {
            boolean known = Limits.knows(constraint)
                    || validatorClass(constraint, shape.raw()).isPresent()
                    || (constraint.validators().isEmpty()
                            && !constraint.parts().isEmpty()
                            && !constraint.composition().equals("ALL_FALSE"));
            if (constraint.isValidated() && !known) {
                throw new BadInput("Cannot tell which values of " + shape + " meet " + constraint
                        + ": use a generator, or put it on a field of a class, which a Validator can check.");
            }
        }
        shape.arguments().forEach(Requirements::refuseUnknown);
    }

    /** What the class's own annotations ask of a finished value. A field whose generator was given may be anything. */
    static List<Requirement> ofClass(Class<?> type, FieldShapes shapes) {
        List<Requirement> found = new ArrayList<>();
        List<Class<?>> hierarchy = hierarchy(type).distinct().toList();
        boolean hasGiven = shapes.given().stream().anyMatch(given -> given.owner() == type);
        for (Field field : FieldShapes.fields(type)) {
            Shape shape = shapes.of(type, field);
            if (!type.isRecord() && !shape.constraints().isEmpty() && field.trySetAccessible()) {
                Limits limits = shapes.limits(shape);
                String name = Constraint.all(shape.constraints()).stream()
                        .map(Constraint::toString)
                        .collect(Collectors.joining(" ", "", " on " + FieldShapes.describe(type, field)));
                found.add(value -> limits.allow(field.get(value)) ? null : name);
            }
        }
        Set<String> exempt = hasGiven
                ? shapes.given().stream().map(given -> given.field().getName()).collect(Collectors.toSet())
                : Set.of();
        List<Requirement> validators =
                hasValidation(type, hierarchy) ? BeanValidators.of(type, exempt) : List.<Requirement>of();
        found.addAll(validators);
        if (validators.isEmpty()) {
            for (Class<?> each : hierarchy) {
                found.addAll(ofAnnotations(Constraint.among(each.getDeclaredAnnotations()), type));
                Stream.of(each.getDeclaredMethods())
                        .filter(method -> !exempt.contains(method.getName()))
                        .sorted(Members.STABLE_ORDER)
                        .forEach(method -> assertion(method).ifPresent(found::add));
            }
        }
        return found;
    }

    private static Stream<Class<?>> hierarchy(Class<?> type) {
        return Makers.isOfJdk(type)
                ? Stream.empty()
                : Stream.concat(
                        Stream.of(type),
                        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                                .flatMap(Requirements::hierarchy));
    }

    /** A {@code Validator} takes half a second to start, so it is left alone where it would have nothing to check. */
    private static boolean hasValidation(Class<?> type, List<Class<?>> hierarchy) {
        Stream<AnnotatedElement> declarations = hierarchy.stream()
                .flatMap(each ->
                        Stream.of(new AnnotatedElement[] {each}, each.getDeclaredFields(), each.getDeclaredMethods()))
                .flatMap(Stream::of);
        return declarations.anyMatch(each -> isAnyValidated(Constraint.among(each.getDeclaredAnnotations()))
                        || Stream.of(each.getDeclaredAnnotations())
                                .anyMatch(one -> one.annotationType().getName().endsWith(".validation.Valid")))
                || FieldShapes.fields(type).stream()
                        .anyMatch(field -> hasValidation(DeclaredShapes.of(field.getAnnotatedType())))
                || type.getResource("/META-INF/validation.xml") != null;
    }

    private static boolean hasValidation(Shape shape) {
        return isAnyValidated(shape.constraints()) || shape.arguments().stream().anyMatch(Requirements::hasValidation);
    }

    private static boolean isAnyValidated(List<Annotation> annotations) {
        return annotations.stream().anyMatch(annotation -> new Constraint(annotation).isValidated());
    }

    /** A method marked {@code @AssertTrue} or {@code @AssertFalse}, as {@code isEndAfterStart}. */
    private static Optional<Requirement> assertion(Method method) {
        if (method.getParameterCount() > 0 || Members.boxed(method.getReturnType()) != Boolean.class) {
            return Optional.empty();
        }
        Boolean truth = FieldShapes.LATEST.limits(
                        Shape.of(boolean.class).constrained(Constraint.among(method.getAnnotations())))
                .truth;
        if (truth == null || !method.trySetAccessible()) {
            return Optional.empty();
        }
        String name = (truth ? "@AssertTrue" : "@AssertFalse") + " on "
                + FieldShapes.describe(method.getDeclaringClass(), method);
        return Optional.of(value -> Boolean.valueOf(!truth).equals(method.invoke(value)) ? name : null);
    }

    private static Optional<Requirement> validator(Constraint constraint, Class<?> type) {
        return validatorClass(constraint, type).map(validator -> {
            Class<?> api = api(validator);
            try {
                Constructor<?> constructor = validator.getDeclaredConstructor();
                constructor.trySetAccessible();
                Object instance = constructor.newInstance();
                api.getMethod("initialize", Annotation.class).invoke(instance, constraint.withOverrides());
                Class<?> context = Class.forName(api.getName() + "Context", false, api.getClassLoader());
                Method isValid = api.getMethod("isValid", Object.class, context);
                Object deaf = BeanValidators.ignoring(context);
                return value -> (Boolean) isValid.invoke(instance, value, deaf) ? null : constraint.toString();
            } catch (ReflectiveOperationException e) {
                throw new BadInput(
                        "Cannot start " + validator.getName() + ", the validator of " + constraint
                                + ": give it a constructor without parameters, or use a generator for what it checks.",
                        e);
            }
        });
    }

    /** Of those that accept the type, the one for the nearest supertype. Hibernate's own are named after their constraints. */
    private static Optional<Class<?>> validatorClass(Constraint constraint, Class<?> type) {
        List<Class<?>> validators = new ArrayList<>(constraint.validators());
        if (constraint.isHibernates() && !Limits.knows(constraint)) {
            BeanValidators.load(
                            "org.hibernate.validator.internal.constraintvalidators.hv." + constraint.knownName()
                                    + "Validator",
                            constraint.type())
                    .ifPresent(validators::add);
        }
        return validators.stream()
                .filter(validator -> validated(validator).isAssignableFrom(Members.boxed(type)))
                .reduce((one, other) -> validated(one).isAssignableFrom(validated(other)) ? other : one);
    }

    private static Class<?> api(Class<?> validator) {
        return hierarchy(validator)
                .filter(type -> type.getName().matches("(jakarta|javax)\\.validation\\.ConstraintValidator"))
                .findFirst()
                .orElseThrow();
    }

    private static Class<?> validated(Class<?> validator) {
        Map<?, Shape> bindings = Shape.of(validator).bindings();
        return bindings.getOrDefault(api(validator).getTypeParameters()[1], Shape.OBJECT)
                .raw();
    }
}
