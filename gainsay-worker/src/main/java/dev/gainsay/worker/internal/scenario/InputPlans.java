package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Catalog;
import dev.gainsay.internal.derive.Deriver;
import dev.gainsay.internal.derive.Made;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Weights;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import dev.gainsay.worker.internal.world.WorldArguments;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a scenario can be made of: the engine's deriver, with the members that both sides offer. */
public final class InputPlans implements Catalog {
    private static final double NULLS = 1 / 40.0;
    private static final double REPEATS = 0.2;
    private static final int REPEATABLE = 12;

    final SharedApi api;
    final ScenarioDraft draft = new ScenarioDraft();
    final StubFailures outages;
    private final Deriver deriver = new Deriver(this);
    private final Specials specials = new Specials(draft);
    private final MakerFinder makers;
    final Stubs stubs;
    private final Map<Class<?>, Map<Member, Double>> weighed = new HashMap<>();
    private final Map<Shape, Boolean> buildable = new HashMap<>();
    private final Map<Shape, Plan<?>> wholes = new HashMap<>();
    private final Map<Shape, Plan<?>> plans = new HashMap<>();

    /** {@code fixtures} are the binary names of the classes that hold the user's own factories. */
    public InputPlans(SharedApi api, TypeIndex directory, List<String> fixtures, boolean strict) {
        this.api = api;
        this.makers = new MakerFinder(
                api,
                directory,
                fixtures.stream()
                        .<Class<?>>flatMap(name -> Stream.ofNullable(api.find(name)))
                        .toList());
        this.outages = new StubFailures(api, directory, draft);
        this.stubs = new Stubs(api, directory, draft, outages, this::input, strict);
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
            plan = inWorld(shape.raw(), Specials.alsoAsText(shape, deriver.plain(shape), deriver));
            if (SharedApi.isJdk(shape.raw())) {
                List<Plan<?>> cases = new ArrayList<>(List.of(plan));
                makers.fixturesFor(shape.raw()).forEach(fixture -> cases.add(Made.of(fixture)));
                plan = cases.size() == 1 ? plan : OneOf.evenly(Span.label("fixed " + shape), cases);
            } else if (!shape.raw().isArray()) {
                plan = Injection.around(PublicFields.around(plan, shape, api, this::input), shape, this);
                CallMenu menu = isChangeable(shape.raw()) ? menu(shape, true) : null;
                plan = menu == null ? plan : CallMenu.preparing(plan, shape, menu);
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

    private boolean isChangeable(Class<?> type) {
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

    /** The calls that can be made on a value, or null if there are none. Before a call, those that change it matter most. */
    @Nullable
    CallMenu menu(Shape shape, boolean before) {
        Class<?> type = shape.raw();
        List<Method> methods =
                new ArrayList<>(SharedApi.isJdk(type) ? Members.abstractMethods(type) : api.methods(type));
        if (!SharedApi.isJdk(type) && Collection.class.isAssignableFrom(type)) {
            methods.add(Members.method(Collection.class, "add", Object.class));
        } else if (!SharedApi.isJdk(type) && Map.class.isAssignableFrom(type)) {
            methods.add(Members.method(Map.class, "put", Object.class, Object.class));
        }
        methods.removeIf(method ->
                Members.isOfObject(method) && (before || !method.getName().equals("toString")));
        return methods.isEmpty() ? null : menu(methods, shape.bindings(), before);
    }

    /** The static calls of a class that keeps state and has a command to change it with, or null. */
    @Nullable
    CallMenu staticMenu(Class<?> type, boolean before) {
        List<Method> methods = api.declared(type).stream()
                .flatMap(member -> member instanceof Method method && Members.isStatic(method)
                        ? Stream.of(method)
                        : Stream.empty())
                .toList();
        boolean keeps = methods.stream().anyMatch(NameGuesses::isPlainlyCommand)
                && Stream.of(type.getDeclaredFields()).anyMatch(field -> !field.isSynthetic() && isVariable(field));
        return keeps ? menu(methods, Map.of(), before) : null;
    }

    /** A static field that can be set, or a collection or counter in one that cannot. */
    public static boolean isVariable(Field field) {
        return Members.isStatic(field)
                && (!Modifier.isFinal(field.getModifiers())
                        || field.getType().getPackageName().matches("java\\.util(\\.concurrent.*)?"))
                && field.getType() != Locale.class
                && field.getType() != Comparator.class;
    }

    private CallMenu menu(List<Method> methods, Map<TypeVariable<?>, Shape> bindings, boolean before) {
        // Forty overloads of append are one thing to do, not forty.
        Map<String, Long> overloads =
                methods.stream().collect(Collectors.groupingBy(Method::getName, Collectors.counting()));
        return new CallMenu(
                methods.stream()
                        .map(method -> new Made(
                                method,
                                () -> Stream.<Plan<?>>concat(
                                                Members.isStatic(method)
                                                        ? Stream.empty()
                                                        : Stream.of(CallMenu.RECEIVER),
                                                Stream.of(method.getGenericParameterTypes())
                                                        .map(parameter -> argument(Shape.of(parameter, bindings))))
                                        .toList()))
                        .toList(),
                new Weights(methods.stream()
                        .mapToDouble(method -> MakerFinder.plainness(method)
                                * (before ? urge(method) : 1)
                                / Math.sqrt(overloads.getOrDefault(method.getName(), 1L)))
                        .toArray()));
    }

    private static double urge(Method method) {
        if (NameGuesses.fills(method)) {
            return 2;
        } else if (NameGuesses.mayChangeReceiver(method) || method.getReturnType() == method.getDeclaringClass()) {
            return 1;
        }
        return method.getParameterCount() == 0 ? 0.05 : 0.4;
    }

    private Map<Member, Double> weights(Class<?> type) {
        Map<Member, Double> weights = weighed.get(type);
        if (weights == null) {
            weights = api.canName(type) && (!SharedApi.isJdk(type) || JdkMakers.isOpen(type))
                    ? makers.of(type)
                    : Map.of();
            weighed.put(type, weights);
        }
        return weights;
    }

    @Override
    public List<Member> makers(Class<?> type) {
        return JdkMakers.of(type).isEmpty() ? List.copyOf(weights(type).keySet()) : JdkMakers.of(type);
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
            return Modifier.isAbstract(type.getModifiers()) && weights(type).isEmpty()
                    ? Subclasses.recipes(shape, api, stubs)
                    : Rewiring.recipes(shape, api, this::whole);
        }
        boolean stubbed = type.isInterface()
                && !type.isSealed()
                && !type.isAnnotation()
                && api.canName(type)
                && JdkMakers.of(type).isEmpty()
                && (Stubs.suits(type)
                        || weights(type).keySet().stream()
                                .noneMatch(maker -> maker instanceof Constructor || Members.isStatic(maker)));
        return stubbed ? List.of(new Recipe(List.of(), none -> stubs.plan(shape))) : List.of();
    }

    /** The value is read even where null takes its place, so that null is never the simpler and stays only if needed. */
    @Override
    public Plan<?> adapt(Shape shape, Plan<?> plan, Deriver deriver) {
        if (shape.raw().isPrimitive()) {
            return plan;
        }
        Plan<?> whole = whole(shape);
        return (ExpressionPlan) tape -> {
            Expr value = whole.expression(tape);
            return tape.flag(NULLS) ? nothing(shape.raw()) : value;
        };
    }

    /** The plan for an argument of a call, which may repeat the text or box that an earlier argument had. */
    Plan<?> argument(Shape shape) {
        Plan<?> plan = input(shape);
        Class<?> type = shape.raw();
        if (!type.isAssignableFrom(String.class)
                && (type.isPrimitive() || !Members.unboxed(type).isPrimitive())) {
            return plan;
        }
        return (ExpressionPlan) tape -> {
            Expr value = plan.expression(tape);
            List<Expr> earlier = draft.literals;
            if (tape.flag(earlier.isEmpty() ? 0 : REPEATS)) {
                int back = tape.pick(REPEATABLE);
                Expr repeated = earlier.isEmpty() ? value : earlier.get(earlier.size() - 1 - back % earlier.size());
                return type.isAssignableFrom(Members.boxed(repeated.type())) ? repeated : value;
            } else if (value instanceof Literal literal && literal.value() != null) {
                earlier.add(value);
            }
            return value;
        };
    }

    private Expr nothing(Class<?> type) {
        draft.nulls++;
        return new Literal(null, type);
    }
}
