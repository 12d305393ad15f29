package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Catalog;
import dev.gainsay.internal.derive.Deriver;
import dev.gainsay.internal.derive.JdkTypes;
import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Weights;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import dev.gainsay.worker.internal.scenario.EarlierValues.Getter;
import dev.gainsay.worker.internal.world.WorldArguments;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a scenario can be made of: the engine's deriver, with the members that both sides offer. */
public final class InputPlans implements Catalog {
    private static final double NULLS = 1 / 40.0;
    private static final double DRAWN_OF_LIBRARIES = 0.25;

    final SharedApi api;
    final ScenarioDraft draft = new ScenarioDraft(new EarlierValues(this::getters));
    final BeanWiring beans = new BeanWiring(this);
    final TypeIndex directory;
    final SharedShapes shapes;
    final BoundFields bound;
    final CallMenus menus;
    final StateGuesses state;
    final StubFailures outages;
    final StartCallbacks callbacks;
    private final Deriver deriver = new Deriver(this);
    private final Specials specials = new Specials(this);
    final LongValues longValues = new LongValues(draft, this::part);
    private final MakerFinder makers;
    final Stubs stubs;
    private final Map<Class<?>, Map<Member, Double>> weighed = new HashMap<>();
    private final Map<Shape, Boolean> buildable = new HashMap<>();
    private final Map<Shape, Plan<?>> wholes = new HashMap<>();
    private final Map<Shape, Plan<?>> plans = new HashMap<>();
    private final Map<Shape, Optional<CallMenu>> preparations = new HashMap<>();
    private final Map<Shape, List<Getter>> getters = new HashMap<>();

    /** {@code fixtures} are the binary names of the classes that hold the user's own factories. */
    public InputPlans(SharedApi api, TypeIndex directory, List<String> fixtures, boolean strict) {
        this.api = api;
        this.directory = directory;
        this.shapes = new SharedShapes(api);
        this.bound = new BoundFields(api, directory.writes(), shapes);
        this.callbacks = new StartCallbacks(api, draft);
        this.menus = new CallMenus(this);
        this.state = new StateGuesses(api, directory.writes());
        this.makers = new MakerFinder(
                api,
                directory,
                fixtures.stream()
                        .<Class<?>>flatMap(name -> Stream.ofNullable(api.find(name)))
                        .toList());
        this.outages = new StubFailures(api, directory, draft);
        this.stubs = new Stubs(this, strict);
    }

    public SharedApi api() {
        return api;
    }

    /** The plan for an argument, which is always null if nothing better can be built. */
    Plan<?> input(Shape shape) {
        Plan<?> plan = plans.get(shape);
        if (plan == null) {
            plan = canBuild(shape) ? deriver.plan(shape) : (ExpressionPlan) tape -> nothing(shape.raw());
            plans.put(shape, plan);
        }
        return plan;
    }

    boolean canBuild(Shape shape) {
        Boolean known = buildable.get(shape);
        if (known == null) {
            try {
                deriver.plain(shape);
                known = true;
            } catch (Underivable
                    | LinkageError
                    | TypeNotPresentException
                    | MalformedParameterizedTypeException unbuildable) {
                known = false;
            }
            buildable.put(shape, known);
        }
        return known;
    }

    /** The plan for a value that is never null, with the calls that have been made on it. */
    Plan<?> whole(Shape shape) {
        Plan<?> plan = wholes.get(shape);
        if (plan == null) {
            plan = inWorld(
                    shape.raw(),
                    Specials.alsoAsText(
                            shape,
                            longValues.around(deriver.plain(shape), shape),
                            () -> whole(Shape.of(String.class))));
            if (SharedApi.isJdk(shape.raw())) {
                List<Plan<?>> cases = new ArrayList<>(List.of(plan));
                makers.fixturesFor(shape.raw()).forEach(fixture -> cases.add(MadeValue.of(fixture)));
                plan = cases.size() == 1 ? plan : OneOf.evenly(Span.label("fixed " + shape), cases);
            } else if (!shape.raw().isArray()) {
                plan = FieldFilling.around(beans.constructing(shape.raw(), plan), shape, this);
                plan = Injection.around(plan, shape, true, this);
                CallMenu menu = preparations(shape);
                plan = menu == null ? plan : PreparedValuePlan.around(plan, shape, menu, this);
            }
            wholes.put(shape, plan);
        }
        return plan;
    }

    private Plan<?> inWorld(Class<?> type, Plan<?> plain) {
        return WorldArguments.concerns(type)
                ? (ExpressionPlan) tape -> WorldArguments.draw(type, plain, draft.wrappings, draft.sinks, tape)
                : plain;
    }

    boolean isChangeable(Class<?> type) {
        if (type.isEnum() || type.isRecord()) {
            return false;
        } else if (type.isInterface()) {
            return !weights(type).isEmpty();
        }
        return Modifier.isAbstract(type.getModifiers())
                || SharedApi.ancestors(type).stream()
                        .flatMap(ancestor -> Stream.of(ancestor.getDeclaredFields()))
                        .anyMatch(field -> !Members.isStatic(field)
                                && !(Modifier.isFinal(field.getModifiers())
                                        && (field.getType().isPrimitive() || field.getType() == String.class)));
    }

    /** The calls that may change one of the code's objects, or null if there are none. */
    @Nullable
    CallMenu preparations(Shape shape) {
        Class<?> type = shape.raw();
        return preparations
                .computeIfAbsent(
                        shape,
                        any -> Optional.ofNullable(
                                SharedApi.isJdk(type) || type.isArray() || !isChangeable(type)
                                        ? null
                                        : menus.on(shape, true)))
                .orElse(null);
    }

    List<Getter> getters(Shape shape) {
        return getters.computeIfAbsent(
                shape,
                any -> (SharedApi.isJdk(shape.raw()) ? List.<Method>of() : api.methods(shape.raw()))
                        .stream()
                                .filter(method -> NameGuesses.isGetter(method, shape.raw())
                                        && method.getGenericReturnType() instanceof Class<?> result
                                        && api.canName(result))
                                .map(method -> new Getter(
                                        method,
                                        Shape.of(method.getReturnType()),
                                        NameGuesses.isOfIdentifier(method.getName())))
                                .toList());
    }

    private Map<Member, Double> weights(Class<?> type) {
        Map<Member, Double> weights = weighed.get(type);
        if (weights == null) {
            weights =
                    api.canName(type) && (!SharedApi.isJdk(type) || JdkTypes.isOpen(type)) ? makers.of(type) : Map.of();
            weighed.put(type, weights);
        }
        return weights;
    }

    @Override
    public List<Member> makers(Class<?> type) {
        return JdkTypes.makers(type).isEmpty() ? List.copyOf(weights(type).keySet()) : JdkTypes.makers(type);
    }

    @Override
    public double weight(Shape shape, Member maker) {
        return weights(shape.raw()).getOrDefault(maker, 1.0);
    }

    @Override
    public @Nullable Plan<?> special(Shape shape, Deriver deriver) {
        return specials.plan(shape, deriver);
    }

    @Override
    public List<Recipe> recipes(Shape shape) {
        Class<?> type = shape.raw();
        if (type == Throwable.class || type == Exception.class || type == RuntimeException.class) {
            return outages.recipes(type);
        }
        boolean unmade = !SharedApi.isJdk(type)
                && weights(type).keySet().stream()
                        .noneMatch(maker -> maker instanceof Constructor || Members.isStatic(maker));
        if (unmade && !type.isInterface() && api.canName(type)) {
            if (Modifier.isAbstract(type.getModifiers()) && weights(type).isEmpty()) {
                return Subclasses.recipes(shape, api, stubs);
            }
            List<Recipe> rewired = Rewiring.recipes(shape, this);
            return rewired.isEmpty() ? bound.recipes(shape) : rewired;
        }
        boolean stubbed = type.isInterface()
                && !type.isSealed()
                && !type.isAnnotation()
                && api.canName(type)
                && JdkTypes.makers(type).isEmpty()
                && !makers.isHandedOut(type)
                && (Stubs.suits(type)
                        || weights(type).keySet().stream()
                                .noneMatch(maker -> maker instanceof Constructor || Members.isStatic(maker)));
        return stubbed ? List.of(new Recipe(List.of(), none -> stubs.plan(shape))) : List.of();
    }

    /** A parameter to which the sides give different element types gets only null. */
    @Override
    public Shape narrow(Parameter parameter, Shape shape) {
        Executable member = parameter.getDeclaringExecutable();
        int index = List.of(member.getParameters()).indexOf(parameter);
        return Objects.requireNonNullElse(shapes.parameter(member, index, shape), Shape.of(Void.class));
    }

    @Override
    public Plan<?> adapt(Shape shape, Plan<?> plan, Deriver deriver) {
        Class<?> type = shape.raw();
        if (type.isPrimitive()) {
            return plan;
        }
        Plan<?> varied = varied(shape, NULLS, EarlierValues.SELDOM);
        if (!api.isOfLibrary(type) || type.isInterface() || type.isEnum() || type.isArray()) {
            return varied;
        }
        // The many ways to make a library's value are mostly refused, and seldom matter where it is only a part.
        int label = Span.label("library's " + shape);
        return (ExpressionPlan) tape -> draft.drawnOrSimplest(varied, label, DRAWN_OF_LIBRARIES, tape);
    }

    /** The plan for a part of a value that is not to be null. */
    Plan<?> present(Shape shape) {
        return varied(shape, 0, EarlierValues.OFTEN);
    }

    private Plan<?> part(Shape shape) {
        return canBuild(shape) ? whole(shape) : input(shape);
    }

    /**
     * A value, or an earlier one, or null. The value is read even where another takes its place, so that the other is
     * never the simpler, and stays only if needed.
     */
    private ExpressionPlan varied(Shape shape, double nulls, Weights repeats) {
        Plan<?> whole = whole(shape);
        // Where a method moved between collaborators, each side would trip over another null, and no container passes
        // one.
        boolean nullable = nulls > 0 && !stubs.changed.isRewired(shape.raw());
        return tape -> {
            if (beans.isWiring()) {
                Expr given = beans.argument(shape, tape);
                if (given instanceof Literal literal) {
                    draft.earlier.add(literal);
                }
                return given;
            }
            int nullsBefore = draft.nulls;
            Expr value = whole.expression(tape);
            boolean none = nullable && tape.flag(nulls);
            Expr earlier = draft.earlier.draw(shape, repeats, tape);
            if (none || earlier != null) {
                draft.nulls = nullsBefore;
                return earlier == null ? nothing(shape.raw()) : earlier;
            } else if (value instanceof Literal literal) {
                draft.earlier.add(literal);
            }
            return value;
        };
    }

    /** The plan for an argument of a call. An object is kept in a local, so that later calls can be given it too. */
    Plan<?> argument(Shape shape) {
        if (shape.raw().isPrimitive() || !canBuild(shape)) {
            return input(shape);
        }
        Plan<?> plan = varied(shape, NULLS, EarlierValues.OFTEN);
        return (ExpressionPlan) tape -> {
            Expr value = plan.expression(tape);
            return value instanceof Literal || value instanceof Read ? value : held(value, shape);
        };
    }

    /** The plan for a property. Two numbers that are ids are equal only by luck, unless both are often 1. */
    Plan<?> property(String name, Plan<?> plan, Shape shape) {
        Class<?> type = Members.unboxed(shape.raw());
        if ((type != int.class && type != long.class) || !NameGuesses.isOfIdentifier(name)) {
            return plan;
        }
        Literal first = new Literal(type == int.class ? (Object) 1 : (Object) 1L, type);
        return OneOf.evenly(Span.label("id " + type), List.of(plan, (ExpressionPlan) tape -> first));
    }

    /** A local for an object, which later parts of the scenario may use. */
    Local held(Expr value, Shape shape) {
        boolean narrower = shape.raw().isAssignableFrom(value.type()) && !(value instanceof Read);
        Local local = value instanceof Local own ? own : new Local(narrower ? value.type() : shape.raw(), value, null);
        draft.earlier.add(local, shape);
        return local;
    }

    private Expr nothing(Class<?> type) {
        draft.nulls++;
        return new Literal(null, type);
    }
}
