package dev.gainsay.internal.catalog;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.catalog.FieldShapes.GivenField;
import dev.gainsay.internal.catalog.Validated.Requirement;
import dev.gainsay.internal.derive.Catalog;
import dev.gainsay.internal.derive.DeclaredMakers;
import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.Deriver;
import dev.gainsay.internal.derive.JdkTypes;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.derive.SizeRange;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.gen.Plans;
import dev.gainsay.internal.proof.Limit;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.trial.InternalAccess;
import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.TypeVariable;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives the inputs of a property. */
public final class PropertyCatalog implements Catalog {
    /** The generator methods that this thread is in. One that derives its own type gets the type's derived plan. */
    private static final ThreadLocal<Set<Method>> PROVIDING = ThreadLocal.withInitial(HashSet::new);

    private static final ClassValue<PropertyCatalog> BY_HOME = new ClassValue<>() {
        @Override
        protected PropertyCatalog computeValue(Class<?> home) {
            return new PropertyCatalog(home);
        }
    };

    /** Replaces {@link #BY_HOME} once tests are recorded. Tests that run at once are on different threads. */
    private static volatile @Nullable ThreadLocal<Map<Class<?>, PropertyCatalog>> ofTest;

    private final Providers providers;
    private final Set<Method> excluded;
    private final FieldShapes shapes;
    private final Deriver deriver = new Deriver(this);
    private final Map<Shape, FieldAssignment> assemblies = new HashMap<>();
    private final Map<Shape, Plan<?>> checked = new ConcurrentHashMap<>();

    private PropertyCatalog(Class<?> home) {
        this(new Providers(home), Set.copyOf(PROVIDING.get()), FieldShapes.LATEST);
    }

    private PropertyCatalog(Providers providers, Set<Method> excluded, FieldShapes shapes) {
        this.providers = providers;
        this.excluded = excluded;
        this.shapes = shapes;
    }

    /** The catalog for the properties of a class, with the generators that are registered for it. */
    public static PropertyCatalog of(Class<?> home) {
        if (!PROVIDING.get().isEmpty()) {
            return new PropertyCatalog(home);
        }
        ThreadLocal<Map<Class<?>, PropertyCatalog>> own = ofTest;
        return own == null ? BY_HOME.get(home) : own.get().computeIfAbsent(home, PropertyCatalog::new);
    }

    /** Makes the test that starts now find and call its generator methods itself, so that it is seen to need them. */
    public static void forget() {
        ofTest = ThreadLocal.withInitial(HashMap::new);
    }

    /**
     * The plan for a shape, with all its parts.
     *
     * @throws Underivable if a part cannot be built
     * @throws BadInput if annotations or registered generators cannot be used
     */
    public Plan<?> plan(Shape shape) {
        Plan<?> plan = checked.get(shape);
        if (plan == null) {
            requireUsable(shape);
            Plan<?> latest = deriver.plan(shape);
            plan = Edition.either(new Deferred<>(() -> firstEdition(shape, latest)), latest);
            checked.put(shape, plan);
        }
        return plan;
    }

    /** As {@link #plan(Shape)}, with some fields of the class taken from the given plans. */
    public Plan<?> plan(Class<?> type, Map<String, Plan<?>> fields) {
        List<GivenField> given = new ArrayList<>();
        fields.forEach((name, plan) -> given.add(GivenField.named(type, name, plan)));
        PropertyCatalog own =
                new PropertyCatalog(providers.without(type), excluded, new FieldShapes(Edition.LATEST, given));
        Set<Shape> parts = own.requireUsable(Shape.of(type));
        for (GivenField each : given) {
            if (parts.stream().noneMatch(part -> part.constraints().contains(each))) {
                throw new BadInput("No constructor, builder or setter is known to take the field "
                        + FieldShapes.describe(type, each.field())
                        + ": compile with -parameters, or build the value with Gens.from.");
            }
        }
        return own.deriver.plan(Shape.of(type));
    }

    /** Returns the shape and all its parts. */
    private Set<Shape> requireUsable(Shape shape) {
        Requirements.refuseUnknown(shape);
        synchronized (deriver) {
            Set<Shape> parts = deriver.complete(shape);
            for (Shape part : parts) {
                if (isAssembled(part)) {
                    UnsetFields.refuse(part.raw(), assembly(part), deriver.plain(part), shapes);
                }
            }
            return parts;
        }
    }

    /** A type that the first edition cannot build has changed since, and then its stored failures cannot be kept. */
    private Plan<?> firstEdition(Shape shape, Plan<?> otherwise) {
        Deriver first = new PropertyCatalog(providers, excluded, new FieldShapes(Edition.FIRST, List.of())).deriver;
        try {
            first.complete(shape);
            return first.plan(shape);
        } catch (Underivable | BadInput changed) {
            return otherwise;
        }
    }

    /** Calls a user's method that returns a generator. */
    public static Plan<?> planOf(Method method, @Nullable Object instance, Object... arguments) {
        String name = method.getDeclaringClass().getSimpleName() + "." + method.getName();
        PROVIDING.get().add(method);
        try {
            method.setAccessible(true);
            Object gen = method.invoke(instance, arguments);
            if (gen == null) {
                throw new BadInput(name + " returned null: return a generator.");
            }
            return InternalAccess.of(gen, Plan.class);
        } catch (InvocationTargetException e) {
            throw new BadInput(name + " threw " + e.getTargetException(), e.getTargetException());
        } catch (IllegalAccessException e) {
            throw new BadInput("Cannot call " + name + ": open its package to Gainsay.", e);
        } finally {
            PROVIDING.get().remove(method);
        }
    }

    @Override
    public @Nullable Plan<?> special(Shape shape, Deriver deriver) {
        Optional<GivenField> given = GivenField.of(shape);
        List<Shape> alternatives = shapes.edition() == Edition.FIRST ? List.of() : alternatives(shape);
        if (given.isPresent()) {
            return given.get().plan();
        } else if (!alternatives.isEmpty()) {
            return OneOf.evenly(
                    Span.label("either " + shape),
                    alternatives.stream()
                            .map(each -> new Deferred<>(() -> deriver.plan(each)))
                            .toList());
        }
        try {
            Plan<?> narrowed = shape.constraints().isEmpty() ? null : ConstrainedPlans.plan(shape.raw(), limits(shape));
            return narrowed != null
                    ? narrowed
                    : provider(shape).map(provider -> provider.plan(deriver)).orElse(null);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw unusable(shape, e);
        }
    }

    /** Where a constraint is met by any one of its parts, the shape with each of those in its place. */
    static List<Shape> alternatives(Shape shape) {
        for (Annotation annotation : shape.constraints()) {
            Constraint either = new Constraint(annotation);
            if (either.composition().equals("OR")) {
                List<Annotation> others = new ArrayList<>(shape.constraints());
                others.remove(annotation);
                return either.parts().stream()
                        .map(part -> new Shape(shape.raw(), shape.arguments(), others)
                                .constrained(List.of(part.withOverrides())))
                        .toList();
            }
        }
        return List.of();
    }

    private Optional<Providers.Provider> provider(Shape shape) {
        return narrowsContainer(shape) ? Optional.empty() : providers.find(shape, excluded, shapes.edition());
    }

    @Override
    public Plan<?> refine(Shape shape, Plan<?> plan) {
        if (shapes.edition() == Edition.FIRST) {
            return plan;
        }
        List<Requirement> requirements = new ArrayList<>(Requirements.ofAnnotations(shape.constraints(), shape.raw()));
        if (isDerivedClass(shape)) {
            requirements.addAll(Requirements.ofClass(shape.raw(), shapes));
        }
        Plan<?> whole = isAssembled(shape) ? assembly(shape).completed(plan) : plan;
        return requirements.isEmpty() ? whole : new RedrawOnRefusal<>(new Validated<>(whole, requirements));
    }

    @Override
    public List<Shape> laterInputs(Shape shape) {
        if (shapes.edition() == Edition.FIRST || GivenField.of(shape).isPresent()) {
            return List.of();
        }
        return isAssembled(shape)
                ? assembly(shape).setters().stream().map(Setter::argument).toList()
                : provider(shape).map(Providers.Provider::inputs).orElse(List.of());
    }

    /** Whether it is a class of the user's whose values are built here, and not by a generator or as its cases. */
    private boolean isDerivedClass(Shape shape) {
        Class<?> type = shape.raw();
        return !Makers.isOfJdk(type)
                && !type.isArray()
                && !type.isEnum()
                && !isOnlyItsCases(type)
                && GivenField.of(shape).isEmpty()
                && !limits(shape).alwaysNull
                && provider(shape).isEmpty();
    }

    private boolean isAssembled(Shape shape) {
        return isDerivedClass(shape) && !shape.raw().isRecord();
    }

    private FieldAssignment assembly(Shape shape) {
        return assemblies.computeIfAbsent(shape, any -> FieldAssignment.of(shape, shapes, deriver));
    }

    /** What a proof may assume of the values of a shape; null if nothing. */
    public @Nullable Limit limit(Shape shape) {
        return new ProofAssumptions(
                        each -> providers.find(each, excluded, shapes.edition()).isPresent())
                .of(shape, true);
    }

    private boolean narrowsContainer(Shape shape) {
        return !shape.constraints().isEmpty() && (limits(shape).isSized() || limits(shape).unique);
    }

    private Limits limits(Shape shape) {
        try {
            return shapes.limits(shape);
        } catch (IllegalArgumentException e) {
            throw unusable(shape, e);
        }
    }

    private static BadInput unusable(Shape shape, RuntimeException reason) {
        String annotations = shape.constraints().stream()
                .map(each -> new Constraint(each).toString())
                .collect(Collectors.joining(" "));
        String cure = reason instanceof DateTimeParseException
                ? ": write it in ISO-8601, such as 2024, 2024-02, 2024-02-29, 2024-02-29T12:30, 12:30 or PT5M."
                : "";
        return new BadInput("Cannot make a " + annotations + " " + shape + ". " + reason.getMessage() + cure, reason);
    }

    @Override
    public SizeRange extent(Shape shape) {
        boolean keyed = Set.class.isAssignableFrom(shape.raw()) || Map.class.isAssignableFrom(shape.raw());
        Limits limits = limits(shape);
        try {
            return new SizeRange(limits.minSize, limits.maxSize, limits.unique || (keyed && limits.isSized()));
        } catch (IllegalArgumentException e) {
            throw unusable(shape, e);
        }
    }

    @Override
    public Plan<?> adapt(Shape shape, Plan<?> plan, Deriver deriver) {
        Plan<?> insisting = Makers.isOfJdk(shape.raw()) || shape.raw().isEnum() ? plan : new RedrawOnRefusal<>(plan);
        return admitsNull(shape) ? Plans.orNull(insisting) : insisting;
    }

    @Override
    public boolean admitsNull(Shape shape) {
        return !shape.constraints().isEmpty()
                && !shape.raw().isPrimitive()
                && limits(shape).admitsNull();
    }

    /** A field or a method of any other class may reach states that nothing here builds. */
    @Override
    public boolean buildsEveryValue(Class<?> type) {
        return type.isEnum() || type.isRecord() || isOnlyItsCases(type) || Makers.isOfJdk(type);
    }

    private static boolean isOnlyItsCases(Class<?> type) {
        return type.isSealed() && Modifier.isAbstract(type.getModifiers());
    }

    @Override
    public Shape narrow(Parameter parameter, Shape shape) {
        return shapes.of(parameter, shape);
    }

    @Override
    public int maxHeight() {
        return 32;
    }

    @Override
    public List<Member> makers(Class<?> type) {
        if (type.isEnum() || type.isRecord()) {
            return new DeclaredMakers().makers(type);
        } else if (type == Map.Entry.class
                || type == StringBuilder.class
                || type == ByteBuffer.class
                || type == BitSet.class) {
            return JdkTypes.makers(type).subList(0, 1);
        }
        boolean otherwise = type.isAnnotationPresent(FunctionalInterface.class)
                || isOnlyItsCases(type)
                || assembled(Shape.of(type)).isPresent();
        return otherwise ? List.of() : Makers.of(type, shapes);
    }

    private Optional<Recipe> assembled(Shape shape) {
        return Makers.isOfJdk(shape.raw()) ? Optional.empty() : assembly(shape).recipe();
    }

    @Override
    public List<Recipe> recipes(Shape shape) {
        Class<?> type = shape.raw();
        if (type.isEnum() || type.isRecord()) {
            return List.of();
        } else if (type == EnumSet.class && !narrowsContainer(shape) && isEveryConstant(shape.argument(0))) {
            return JdkRecipes.subsets(shape);
        } else if (Makers.isOfJdk(type)) {
            List<Recipe> standIns = JdkRecipes.of(shape);
            return standIns.isEmpty() && shapes.edition() != Edition.FIRST ? JdkObjects.of(type) : standIns;
        } else if (type.isSealed()) {
            return Stream.of(type.getPermittedSubclasses())
                    .flatMap(permitted -> asCase(shape, permitted).stream())
                    .toList();
        }
        return assembled(shape)
                .or(() -> makers(type).isEmpty() ? PureFunction.recipe(shape) : Optional.empty())
                .stream()
                .toList();
    }

    private boolean isEveryConstant(Shape shape) {
        return shape.raw().isEnum()
                && Constraint.of(shape, shapes.edition()).isEmpty()
                && provider(shape).isEmpty();
    }

    /** Empty if the case's own type arguments rule it out, as {@code IntLiteral} is no {@code Expr<String>}. */
    private static Optional<Recipe> asCase(Shape sealed, Class<?> permitted) {
        Map<TypeVariable<?>, Shape> bindings = new HashMap<>();
        return sealed.unify(permitted, bindings)
                ? Optional.of(Recipe.as(new Shape(
                        permitted,
                        Stream.of(permitted.getTypeParameters())
                                .map(variable -> Shape.of(variable, bindings))
                                .toList())))
                : Optional.empty();
    }
}
