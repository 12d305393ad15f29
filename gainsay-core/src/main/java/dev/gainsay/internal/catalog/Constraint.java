package dev.gainsay.internal.catalog;

import dev.gainsay.internal.derive.Shape;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An annotation that narrows values. All are known by name, so none need be on the class path.
 *
 * @param overrides the attributes that an annotation composed of this one sets, as {@code @Range} sets {@code @Min}'s
 */
public record Constraint(Annotation annotation, Map<String, Object> overrides) {
    private static final String OURS = "dev.gainsay.constraint";
    private static final String HIBERNATE = "org.hibernate.validator.constraints";
    private static final Set<String> STANDARD =
            Set.of("jakarta.validation.constraints", "javax.validation.constraints");

    Constraint(Annotation annotation) {
        this(annotation, Map.of());
    }

    /** The annotations that are constraints or are composed of some, with repeated ones unpacked. Other groups' are not. */
    static List<Annotation> among(Annotation[] annotations) {
        return unpacked(annotations)
                .map(Constraint::new)
                .filter(each -> each.isInDefaultGroup() && each.narrows(new HashSet<>()))
                .map(Constraint::annotation)
                .toList();
    }

    /** Whether any of these is one of Gainsay's own constraints, or composed of one. */
    public static boolean isAnyOurs(Annotation[] annotations) {
        return all(among(annotations)).stream().anyMatch(each -> each.home().equals(OURS));
    }

    /** All that a value of the shape must meet: its annotations, and those of which they are composed. */
    static List<Constraint> of(Shape shape, Edition edition) {
        return edition == Edition.FIRST
                ? shape.constraints().stream()
                        .map(Constraint::new)
                        .filter(Constraint::isBasic)
                        .toList()
                : all(shape.constraints());
    }

    static List<Constraint> all(List<Annotation> annotations) {
        List<Constraint> found = new ArrayList<>();
        annotations.forEach(annotation -> new Constraint(annotation).collect(found));
        return found;
    }

    private void collect(List<Constraint> found) {
        if (!found.contains(this)) {
            found.add(this);
            if (composition().equals("AND")) {
                parts().forEach(part -> part.collect(found));
            }
        }
    }

    private static Stream<Annotation> unpacked(Annotation[] annotations) {
        return Stream.of(annotations).flatMap(annotation -> {
            boolean holdsOthers = Stream.of(annotation.annotationType().getDeclaredMethods())
                    .anyMatch(method -> method.getName().equals("value")
                            && Annotation[].class.isAssignableFrom(method.getReturnType()));
            return holdsOthers ? Stream.of((Annotation[]) attribute(annotation, "value")) : Stream.of(annotation);
        });
    }

    /** Annotations may be annotated with each other, as {@code @Documented} is with itself. */
    private boolean narrows(Set<Class<?>> seen) {
        return isBasic()
                || isValidated()
                || (!home().startsWith("java.")
                        && seen.add(type())
                        && unpacked(type().getAnnotations()).anyMatch(meta -> new Constraint(meta).narrows(seen)));
    }

    private boolean isBasic() {
        return STANDARD.contains(home())
                || home().equals(OURS)
                || type().getSimpleName().equals("Nullable");
    }

    /** Whether it is a constraint of Jakarta Validation: a standard one, a provider's or the user's. */
    boolean isValidated() {
        return meta("Constraint").isPresent();
    }

    private boolean isInDefaultGroup() {
        Class<?>[] groups = isValidated() ? (Class<?>[]) get("groups") : new Class<?>[0];
        return groups.length == 0
                || Stream.of(groups).anyMatch(group -> group.getName().endsWith(".validation.groups.Default"));
    }

    /** The constraints that it is composed of. */
    List<Constraint> parts() {
        List<Constraint> parts = new ArrayList<>();
        for (Annotation part : isBasic() ? List.<Annotation>of() : among(type().getAnnotations())) {
            long index = parts.stream()
                    .filter(earlier -> earlier.type() == part.annotationType())
                    .count();
            parts.add(new Constraint(part, overridesFor(part.annotationType(), index)));
        }
        return parts;
    }

    private Map<String, Object> overridesFor(Class<?> part, long index) {
        Map<String, Object> given = new HashMap<>();
        for (Method own : type().getDeclaredMethods()) {
            for (Annotation marker : unpacked(own.getAnnotations()).toList()) {
                if (marker.annotationType().getName().endsWith(".validation.OverridesAttribute")
                        && attribute(marker, "constraint") == part
                        && Set.of(-1, (int) index).contains((Integer) attribute(marker, "constraintIndex"))) {
                    String name = (String) attribute(marker, "name");
                    given.put(name.isEmpty() ? own.getName() : name, get(own.getName()));
                }
            }
        }
        return given;
    }

    /** How its parts combine: {@code AND}, or with Hibernate {@code OR} or {@code ALL_FALSE}. */
    String composition() {
        return Stream.of(type().getAnnotations())
                .filter(meta -> meta.annotationType().getName().equals(HIBERNATE + ".ConstraintComposition"))
                .map(meta -> attribute(meta, "value").toString())
                .findFirst()
                .orElse("AND");
    }

    /** The {@code ConstraintValidator} classes that it names. */
    List<Class<?>> validators() {
        return meta("Constraint")
                .map(meta -> List.of((Class<?>[]) attribute(meta, "validatedBy")))
                .orElse(List.of());
    }

    private Optional<Annotation> meta(String name) {
        return Stream.of(type().getAnnotations())
                .filter(meta -> meta.annotationType().getName().endsWith(".validation." + name))
                .findFirst();
    }

    boolean isHibernates() {
        return home().startsWith(HIBERNATE);
    }

    /** Its simple name if it is Gainsay's, the standard's or Hibernate's. A user's own {@code @Length} has none. */
    String knownName() {
        return isBasic() || isHibernates() ? type().getSimpleName() : "";
    }

    Class<? extends Annotation> type() {
        return annotation.annotationType();
    }

    private String home() {
        return type().getPackageName();
    }

    /** The annotation as its validator is to see it. */
    Annotation withOverrides() {
        return overrides.isEmpty()
                ? annotation
                : type().cast(Proxy.newProxyInstance(
                        type().getClassLoader(),
                        new Class<?>[] {type()},
                        (proxy, method, arguments) -> method.getDeclaringClass() == type()
                                ? get(method.getName())
                                : method.invoke(annotation, arguments)));
    }

    Object get(String name) {
        Object overridden = overrides.get(name);
        return overridden != null ? overridden : attribute(annotation, name);
    }

    private static Object attribute(Annotation annotation, String name) {
        try {
            Method method = annotation.annotationType().getMethod(name);
            method.trySetAccessible();
            return method.invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read " + name + " of " + annotation, e);
        }
    }

    @Override
    public String toString() {
        return "@" + type().getSimpleName();
    }
}
