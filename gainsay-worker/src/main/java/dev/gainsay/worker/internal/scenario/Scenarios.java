package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.derive.Underivable;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.world.DrawnSurroundings;
import dev.gainsay.worker.internal.world.SurroundingsPlan;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws the scenarios of one method. */
public final class Scenarios {

    private static final int ARGUMENT = Span.label("argument");
    private static final int MEANT = Span.label("meant");
    private static final int MOST_CASTS = 4;
    /** Code takes more steps than usual over an input that is longer than this. */
    private static final int LONG = 64;

    private static final Method SET_IN = Members.method(System.class, "setIn", InputStream.class);
    private static final Method CLEAR_COLLECTION = Members.method(Collection.class, "clear");
    private static final Method CLEAR_MAP = Members.method(Map.class, "clear");

    /** The plans for one way to bind the method's type variables. */
    private record Typing(
            @Nullable Shape receiver,
            List<Shape> parameters,
            List<Plan<?>> arguments,
            @Nullable CallMenu onResult,
            @Nullable CallMenu onReceiver) {
        /** Whether an operand could be made from a part of a later one. */
        boolean hasSeveralObjects() {
            return Stream.concat(Stream.ofNullable(receiver), parameters.stream())
                            .filter(shape -> !SharedApi.isJdk(shape.raw())
                                    && !shape.raw().isEnum())
                            .count()
                    > 1;
        }
    }

    /** Says that the sides give a parameter element types of which no value is both. */
    public static final class Retyped extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Retyped(Shape parameter) {
            super("its parameter of type " + parameter
                    + " has other elements on the new side, so no one call fits both: compare them by hand");
        }
    }

    private final InputPlans inputs;
    private final Class<?> owner;
    private final Executable target;
    private final boolean readsInput;
    private final List<Expr> caught;
    private final SurroundingsPlan world = new SurroundingsPlan();
    private final List<Class<?>> expected;
    private final List<Typing> typings = new ArrayList<>();
    private final boolean reversible;
    private final Set<Method> asked = new HashSet<>();
    private Sizes sizes = Sizes.UNKNOWN;

    /** For a static method of a class with state: the other static calls that may come before it. */
    private final @Nullable CallMenu earlier;

    private final @Nullable SeedPlan seeds;

    /**
     * Throws {@link Underivable} if there is no way to get a receiver, and may throw {@link Retyped}.
     *
     * @param seeds if given, every scenario is one of these or a variation of one; the caller may add to them
     */
    public Scenarios(
            InputPlans inputs, Class<?> owner, Executable target, boolean readsInput, @Nullable List<Seed> seeds) {
        this.seeds = seeds == null ? null : new SeedPlan(inputs, owner, target, seeds);
        this.inputs = inputs;
        this.owner = owner;
        this.target = target;
        this.readsInput = readsInput;
        this.caught = inputs.outages.caughtIn(target.getDeclaringClass());
        this.expected = inputs.directory.namedIn(target.getDeclaringClass()).stream()
                .<Class<?>>flatMap(name -> Stream.ofNullable(inputs.api.find(name)))
                .toList();
        this.earlier = Members.isStatic(target) ? inputs.menus.ofStatics(owner, true) : null;
        boolean generic = target.getTypeParameters().length > 0
                || (!Members.isStatic(target) && owner.getTypeParameters().length > 0);
        for (Class<?> argument : generic ? List.of(String.class, Integer.class, Object.class) : List.of(Object.class)) {
            typings.add(typing(argument));
        }
        this.reversible = typings.get(0).hasSeveralObjects();
    }

    /** Has lengths and counts taken from the code's constants, of which the most promising come first. */
    public void sizeBy(List<Object> constants) {
        sizes = Sizes.among(constants);
    }

    /** The types of the parameters for which null is the only argument. */
    public List<String> unbuildable() {
        return typings.get(0).parameters().stream()
                .filter(shape -> seeds == null && !inputs.canBuild(shape))
                .map(Shape::toString)
                .toList();
    }

    private Typing typing(Class<?> argument) {
        Shape receiver = new Shape(
                owner,
                Stream.of(owner.getTypeParameters())
                        .map(variable -> bind(variable, argument))
                        .toList());
        Map<TypeVariable<?>, Shape> bindings = receiver.bindings();
        Stream.of(target.getTypeParameters()).forEach(variable -> bindings.put(variable, bind(variable, argument)));
        List<Shape> parameters = IntStream.range(0, target.getParameterCount())
                .mapToObj(i -> shared(i, Shape.of(Members.parameterType(target, i), bindings)))
                .toList();
        boolean onObject = target instanceof Method && !Members.isStatic(target);
        if (onObject && seeds == null) {
            inputs.whole(receiver);
        }
        Shape result = target instanceof Method method ? Shape.of(method.getGenericReturnType(), bindings) : receiver;
        Class<?> erased = SharedApi.result(target);
        boolean function = erased.isInterface()
                && Members.abstractMethods(erased).size() == 1
                && erased != Iterable.class
                && erased != Comparable.class;
        boolean callable = result.raw() == erased
                && !erased.isArray()
                && inputs.api.canName(erased)
                && (function || !SharedApi.isJdk(erased));
        return new Typing(
                onObject ? receiver : null,
                parameters,
                IntStream.range(0, parameters.size())
                        .<Plan<?>>mapToObj(i -> argument(i, parameters.get(i), onObject ? receiver : null))
                        .toList(),
                callable ? inputs.menus.on(result, false) : null,
                onObject ? inputs.menus.on(receiver, false) : laterStatics());
    }

    private @Nullable CallMenu laterStatics() {
        return earlier == null ? null : inputs.menus.ofStatics(owner, false);
    }

    private Shape shared(int parameter, Shape declared) {
        Shape shared = inputs.shapes.parameter(target, parameter, declared);
        if (shared == null) {
            throw new Retyped(declared);
        }
        return shared;
    }

    /** No first bound stands for a variable that has several, as {@code T extends Number & Comparable<T>}. */
    private static Shape bind(TypeVariable<?> variable, Class<?> argument) {
        boolean exact = variable.getBounds().length > 1;
        return Stream.of(argument, exact ? String.class : argument, exact ? Integer.class : argument)
                .filter(type -> Stream.of(variable.getBounds())
                        .allMatch(bound -> Shape.of(bound).raw().isAssignableFrom(type)))
                .findFirst()
                .map(Shape::of)
                .orElse(Shape.of(variable));
    }

    /**
     * An {@code Object} may be meant to be of a type that the changed code casts to, as in a validator, or of the receiver's
     * own, as it nearly always is for {@code equals}.
     */
    private Plan<?> argument(int index, Shape parameter, @Nullable Shape receiver) {
        Plan<?> plan = inputs.argument(parameter);
        if (seeds != null || Members.parameterType(target, index) != Object.class) {
            return plan;
        }
        boolean alone = target.getParameterCount() == 1;
        if (receiver != null && alone && target.getName().equals("equals")) {
            return new OneOf<>(ARGUMENT, List.of(inputs.whole(receiver), plan), new Weights(7, 1));
        }
        List<Plan<?>> meant = Stream.concat(
                        Stream.ofNullable(alone ? receiver : null),
                        expected.stream()
                                .filter(type -> !SharedApi.isJdk(type) && type != owner)
                                .map(Shape::of)
                                .filter(inputs::canBuild)
                                .limit(MOST_CASTS))
                .<Plan<?>>map(inputs::whole)
                .toList();
        return meant.isEmpty()
                ? plan
                : new OneOf<>(ARGUMENT, List.of(plan, OneOf.evenly(MEANT, meant)), new Weights(3, 1));
    }

    /** The choices from which {@link #draw} reads one of the seeds as it was recorded. May throw as that does. */
    public Choices write(int seed) {
        return Objects.requireNonNull(seeds).write(seed, this::draw);
    }

    /** May throw {@link Discard}. */
    public Scenario draw(Tape tape) {
        ScenarioDraft draft = inputs.draft;
        draft.clear();
        draft.caught = caught;
        draft.expected = expected;
        draft.examined = target.getName();
        draft.sizes = sizes;
        draft.asked = asked;
        draft.wrappings = world.wrappings();
        boolean thorough = tape.flag(0.15);
        boolean patient = tape.flag(0.01);
        Typing typing = typings.get(typings.size() == 1 ? 0 : tape.pick(typings.size()));
        List<Expr> preparations = readsInput
                ? List.of(Call.of(
                        SET_IN, inputs.whole(Shape.of(InputStream.class)).expression(tape)))
                : List.of();
        if (earlier != null) {
            Chance chance = tape.chance();
            int planned = chance != null && chance.oneIn(3) ? 1 + chance.early(4) : 0;
            preparations = Stream.concat(preparations.stream(), earlier.draw(null, planned, draft, tape).stream())
                    .toList();
        }
        List<Local> objects = new ArrayList<>(2);
        Call call;
        if (seeds == null) {
            call = call(typing, objects, tape);
        } else {
            SeedPlan.SeededCall seeded = seeds.draw(tape);
            preparations = Stream.concat(preparations.stream(), seeded.steps().stream())
                    .toList();
            call = call(seeded, objects);
        }
        Expr receiver = call.receiver();
        List<Expr> arguments = new ArrayList<>(call.arguments());
        DrawnSurroundings surroundings = world.draw(tape, arguments);
        call = new Call(target, receiver, arguments);
        Local result = new Local(inputs.api.canName(call.type()) ? call.type() : Object.class, call, "result");
        List<Call> followUps = followUps(typing, result, receiver, tape);
        Call disturbance = followUps.isEmpty() ? disturbance(result, receiver, objects, tape) : null;
        if (surroundings.hasPauses()) {
            preparations = new ArrayList<>(preparations);
            followUps = new ArrayList<>(followUps);
            surroundings.insertPauses(
                    preparations,
                    objects.stream()
                            .filter(object -> !SharedApi.isJdk(object.type()))
                            .toList(),
                    followUps);
        }
        return new Scenario(
                preparations,
                call,
                result,
                followUps,
                disturbance,
                List.copyOf(draft.sinks),
                draft.log,
                thorough,
                patient || draft.longest > LONG,
                draft.nulls > 0,
                surroundings,
                asked);
    }

    private Call call(SeedPlan.SeededCall seeded, List<Local> objects) {
        Expr receiver = seeded.receiver() == null ? null : held(seeded.receiver(), Shape.of(owner), objects);
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : seeded.arguments()) {
            arguments.add(held(argument, Shape.of(target.getParameterTypes()[arguments.size()]), objects));
        }
        return new Call(target, receiver, arguments);
    }

    /** A later operand may be made from an earlier one, so they are sometimes drawn backwards. {@code objects} gets their locals. */
    private Call call(Typing typing, List<Local> objects, Tape tape) {
        boolean backwards = reversible && tape.flag(0.5);
        Expr receiver = backwards ? null : receiver(typing, objects, tape);
        Expr[] arguments = new Expr[typing.arguments().size()];
        for (int n = 0; n < arguments.length; n++) {
            int i = backwards ? arguments.length - 1 - n : n;
            arguments[i] = held(
                    typing.arguments().get(i).expression(tape),
                    typing.parameters().get(i),
                    objects);
        }
        receiver = backwards ? receiver(typing, objects, tape) : receiver;
        return new Call(target, receiver, inputs.draft.earlier.echo(List.of(arguments), tape));
    }

    private @Nullable Expr receiver(Typing typing, List<Local> objects, Tape tape) {
        Shape shape = typing.receiver();
        return shape == null ? null : held(inputs.whole(shape).expression(tape), shape, objects);
    }

    /** A local for an object, so that it can be looked at after the call. */
    private Expr held(Expr value, Shape shape, List<Local> objects) {
        if (value instanceof Literal || shape.raw().isPrimitive()) {
            return value;
        }
        Local local = inputs.held(value, shape);
        if (!objects.contains(local)) {
            objects.add(local);
        }
        return local;
    }

    private List<Call> followUps(Typing typing, Local result, @Nullable Expr receiver, Tape tape) {
        boolean onResult = typing.onResult() != null && (typing.onReceiver() == null || !tape.flag(0.4));
        CallMenu menu = onResult ? typing.onResult() : typing.onReceiver();
        if (menu == null) {
            return List.of();
        }
        Chance chance = tape.chance();
        boolean wanted = chance != null
                && ((onResult && SharedApi.isJdk(result.type()))
                        ? !chance.oneIn(4)
                        : chance.oneIn(result.type() == void.class ? 2 : 4));
        return menu.draw(
                onResult ? result : receiver, wanted && chance != null ? 1 + chance.early(3) : 0, inputs.draft, tape);
    }

    /** Only an object of the code's own can have kept an argument, or have handed out a part of itself. */
    private @Nullable Call disturbance(Local result, @Nullable Expr receiver, List<Local> objects, Tape tape) {
        if (receiver == null && SharedApi.isJdk(result.type())) {
            return null;
        }
        List<Call> ways = Stream.concat(
                        objects.stream().filter(object -> object != receiver),
                        receiver == null ? Stream.empty() : Stream.of(result))
                .flatMap(object -> Stream.ofNullable(wipe(object)))
                .toList();
        return !ways.isEmpty() && tape.flag(0.1) ? ways.get(tape.pick(ways.size())) : null;
    }

    private static @Nullable Call wipe(Local object) {
        Class<?> type = object.type();
        if (type.isArray()) {
            Class<?> component = type.getComponentType().isPrimitive() ? type.getComponentType() : Object.class;
            return Call.of(
                    Members.method(Arrays.class, "fill", component.arrayType(), component),
                    object,
                    new Literal(Array.get(Array.newInstance(component, 1), 0), component));
        }
        if (SharedApi.isJdk(type) && Collection.class.isAssignableFrom(type)) {
            return Call.on(object, CLEAR_COLLECTION);
        }
        return SharedApi.isJdk(type) && Map.class.isAssignableFrom(type) ? Call.on(object, CLEAR_MAP) : null;
    }
}
