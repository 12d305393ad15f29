package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Deferred;
import dev.gainsay.internal.derive.OneOf;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Argument;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Either;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Throw;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.expr.NameGuesses.StoreCommand;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws what one method of a stub does when it is called. */
public final class StubAnswers {
    /**
     * How often an answer is drawn, and is not just the simplest. A repository has many methods, of which one call asks
     * few: choices for the rest would only dilute the search.
     */
    private static final double ASKED = 0.95;

    private static final double UNASKED = 0.02;

    private static final Method EQUALS = Members.method(Objects.class, "equals", Object.class, Object.class);
    private static final Constructor<?> COPY = Members.constructor(ArrayList.class, Collection.class);
    private static final Expr REFUSAL = new Throw(Call.of(Members.constructor(IllegalStateException.class)));

    private static final Map<Class<?>, Method> CALLBACKS = Map.of(
            Runnable.class, Members.method(Runnable.class, "run"),
            Supplier.class, Members.method(Supplier.class, "get"),
            Callable.class, Members.method(Callable.class, "call"));

    private final InputPlans inputs;
    private final SharedApi api;
    private final TypeIndex directory;
    private final ScenarioDraft draft;
    private final SharedShapes shapes;
    private final StubFailures outages;
    private final boolean strict;

    /** With {@code strict}, questions and logging are noted as commands are. */
    StubAnswers(InputPlans inputs, boolean strict) {
        this.inputs = inputs;
        this.api = inputs.api;
        this.directory = inputs.directory;
        this.draft = inputs.draft;
        this.shapes = inputs.shapes;
        this.outages = inputs.outages;
        this.strict = strict;
    }

    /** The call of what an executor or a transaction template is given to run, or null. */
    private static @Nullable Expr callback(Method method) {
        for (int i = 0; i < method.getParameterCount(); i++) {
            Class<?> type = method.getParameterTypes()[i];
            Method run = CALLBACKS.get(type);
            if (run != null && run.getReturnType() == method.getReturnType() && NameGuesses.runsCallback(method)) {
                return Call.on(new Argument(i, type), run);
            }
        }
        return null;
    }

    /** Whether the calls of a method are part of what the code does, and not only of how it finds something out. */
    boolean isCommand(Class<?> type, Method method) {
        List<String> types =
                SharedApi.ancestors(type).stream().map(Class::getName).toList();
        return directory
                .roles()
                .isCommand(types, method.getName())
                .orElse(strict
                        || (!NameGuesses.isLogging(type, method)
                                && (isDiscarded(type, method) || !NameGuesses.isPlainlyQuestion(type, method))));
    }

    /** Whether some changed code throws the method's result away. */
    private boolean isDiscarded(Class<?> type, Method method) {
        return SharedApi.ancestors(type).stream()
                .anyMatch(ancestor -> directory.discarded().contains(ancestor.getName() + "#" + method.getName()));
    }

    /** Whether a method gives objects that its collaborator keeps, and has not just made. */
    public static boolean findsObjects(NameGuesses.@Nullable Lookup lookup, Method method) {
        return lookup != null
                && lookup.result() == NameGuesses.Lookup.Result.OBJECTS
                && !SharedApi.isJdk(method.getDeclaringClass());
    }

    Function<Tape, Answer> plan(Shape stubbed, Method method, Shape result) {
        boolean command = isCommand(stubbed.raw(), method);
        List<Plan<?>> cases = new ArrayList<>();
        boolean swapped = isSwappedForAnotherForm(method);
        String noted = command ? notedAs(stubbed.raw(), method) : null;
        boolean refuses = command && !isSetting(api, stubbed.raw(), method);
        Expr fixed = onlyAnswer(stubbed.raw(), method, swapped);
        if (method.getReturnType() == void.class || fixed != null) {
            return tape ->
                    new Answer(method, refuses && tape.flag(0.05) ? REFUSAL : fixed, noted, outages.draw(method, tape));
        } else if (RequestLine.answers(method)) {
            return tape -> new Answer(method, RequestLine.of(inputs, tape).answerTo(method), noted, null);
        }
        Map<TypeVariable<?>, Shape> bindings = stubbed.bindings();
        Plan<?> constant = hasOpenResult(method) ? asExpected(method, bindings) : values(stubbed.raw(), method, result);
        cases.add(constant);
        for (int i = 0; i < method.getParameterCount(); i++) {
            Shape declared = Shape.of(method.getGenericParameterTypes()[i], bindings);
            Shape parameter = Objects.requireNonNullElse(shapes.described(declared), Shape.OBJECT);
            Argument argument = new Argument(i, parameter.raw());
            if (parameter.equals(result)
                    && (!hasOpenResult(method)
                            || method.getGenericParameterTypes()[i].equals(method.getGenericReturnType()))) {
                cases.add((ExpressionPlan) tape -> argument);
                // Where a side goes on with what it stored, and the other with what it got back, both have the same.
                if (NameGuesses.stores(method)
                        && inputs.isChangeable(result.raw())
                        && isDiscarded(stubbed.raw(), method)) {
                    cases.remove(constant);
                    break;
                }
            }
            List<Expr> keys = keys(argument, parameter, command);
            if (!keys.isEmpty()) {
                cases.add((ExpressionPlan) tape -> {
                    Expr key = keys.get(keys.size() == 1 ? 0 : tape.pick(keys.size()));
                    // An overload may be passed another type in that place.
                    Expr passed = key instanceof Argument ? new Argument(argument.index(), Object.class) : key;
                    return new Either(
                            Call.of(EQUALS, passed, key(Shape.of(key.type()), tape)),
                            constant.expression(tape),
                            constant.expression(tape));
                });
            }
        }
        Plan<?> value = OneOf.evenly(Span.label("answer " + stubbed + method.getName()), cases);
        int label = Span.label("asked " + stubbed + method.getName());
        boolean finds = findsObjects(NameGuesses.lookup(stubbed.raw(), method), method);
        return tape -> {
            Expr drawn = draft.drawnOrSimplest(value, label, draft.asked.contains(method) ? ASKED : UNASKED, tape);
            Expr given = finds ? FoundObjects.held(drawn, inputs) : drawn;
            return new Answer(method, refuses && tape.flag(0.05) ? REFUSAL : given, noted, outages.draw(method, tape));
        };
    }

    /**
     * Whether a command only fills in a library's object, such as a response or a statement. It cannot fail, and its place
     * among other settings does not matter. One of the code's own interfaces may as well stand for a remote service.
     */
    public static boolean isSetting(SharedApi api, Class<?> type, Method method) {
        return (SharedApi.isJdk(type) || api.isOfLibrary(type)) && NameGuesses.isSetting(method);
    }

    /** A command's name, after that of its collaborator if the code gives another one a command of that name. */
    private String notedAs(Class<?> type, Method method) {
        String name = method.getName();
        boolean shared = directory.called().entrySet().stream()
                .filter(called -> called.getValue().contains(name))
                .<Class<?>>flatMap(called -> Stream.ofNullable(api.find(called.getKey())))
                .anyMatch(other -> other.isInterface() && !SharedApi.isJdk(other) && !other.isAssignableFrom(type));
        // What a stub of a new or rewired interface is told, the other side tells another.
        boolean stays = !SharedApi.isJdk(type)
                && api.described(type.getName()) == type
                && !inputs.stubs.changed.isRewired(type);
        return shared && stays ? type.getSimpleName() + "." + name : name;
    }

    /** The one answer that a real collaborator has, or null. */
    private @Nullable Expr onlyAnswer(Class<?> type, Method method, boolean swapped) {
        Class<?> result = method.getReturnType();
        boolean chains = NameGuesses.isSetting(method)
                || (NameGuesses.fills(method) && !directory.examined().contains(type.getName()));
        if (chains
                && result.isInterface()
                && type.isInterface()
                && result.isAssignableFrom(type)
                && Members.abstractMethods(type).size() > 1) {
            return new Expr.Self(result);
        } else if (swapped && NameGuesses.stores(method) && method.getParameterCount() == 1) {
            Class<?> given = method.getParameterTypes()[0];
            if (Iterable.class.isAssignableFrom(given) && result.isAssignableFrom(ArrayList.class)) {
                return Call.of(COPY, new Expr.Cast(Collection.class, new Argument(0, given)));
            }
            return result == given ? new Argument(0, given) : null;
        }
        return callback(method);
    }

    /** Whether changed code has swapped a command for another form of it, as {@code save} for {@code saveAll}. */
    private boolean isSwappedForAnotherForm(Method method) {
        StoreCommand own = NameGuesses.storeCommand(method.getName());
        return own != null
                && directory.swappedWith(method.getName()).stream()
                        .flatMap(other -> Stream.ofNullable(NameGuesses.storeCommand(other)))
                        .anyMatch(own::overlaps);
    }

    /**
     * Whether changed code asks a question in the place of one with other parameters, as {@code toDtos} for {@code toDto}.
     * Nothing says which answer agrees with the other's, unless both are lookups.
     */
    boolean replacesUnlikeQuestion(Class<?> type, Method method) {
        Set<String> lost = directory.replaced().getOrDefault(method.getName(), Set.of());
        List<Method> replaced = Members.abstractMethods(type).stream()
                .filter(other ->
                        lost.contains(other.getName()) && !other.getName().equals(method.getName()))
                .filter(other -> !isCommand(type, other))
                .filter(other -> NameGuesses.lookup(type, other) == null || NameGuesses.lookup(type, method) == null)
                .toList();
        return !replaced.isEmpty()
                && !isCommand(type, method)
                && replaced.stream()
                        .noneMatch(other -> Arrays.equals(other.getParameterTypes(), method.getParameterTypes()));
    }

    /** No real collaborator gives null for an {@code Optional} or for all that it finds, or counts fewer than none. */
    private Plan<?> values(Class<?> type, Method method, Shape result) {
        boolean present = result.raw() == Optional.class
                || (Iterable.class.isAssignableFrom(result.raw()) && NameGuesses.mayFindNothing(method));
        Plan<?> plan =
                new Deferred<>(() -> present && inputs.canBuild(result) ? inputs.whole(result) : inputs.input(result));
        NameGuesses.Lookup lookup = NameGuesses.lookup(type, method);
        if (findsObjects(lookup, method)
                && NameGuesses.mayFindNothing(method)
                && !result.raw().isArray()
                && !SharedApi.isJdk(result.raw())
                && !api.isOfLibrary(result.raw())) {
            Literal nothing = new Literal(null, result.raw());
            return OneOf.evenly(Span.label("found " + result), List.of(plan, (ExpressionPlan) tape -> nothing));
        } else if (lookup == null || lookup.result() != NameGuesses.Lookup.Result.COUNT) {
            return plan;
        }
        return (ExpressionPlan) tape -> {
            Expr count = plan.expression(tape);
            if (count instanceof Literal literal
                    && literal.value() instanceof Number number
                    && number.longValue() < 0) {
                return new Literal(
                        number instanceof Long ? (Object) ~number.longValue() : (Object) ~number.intValue(),
                        literal.type());
            }
            return count;
        };
    }

    /** What an answer may depend on: a plain argument, or a plain property of an object that a question is about. */
    private List<Expr> keys(Argument argument, Shape parameter, boolean command) {
        if (isPlain(parameter.raw())) {
            return List.of(argument);
        } else if (command || api.isOfLibrary(parameter.raw())) {
            return List.of();
        }
        return inputs.getters(parameter).stream()
                .filter(getter -> isPlain(getter.method().getReturnType()))
                .<Expr>map(getter -> Call.on(argument, getter.method()))
                .toList();
    }

    private static boolean isPlain(Class<?> type) {
        return Members.unboxed(type).isPrimitive()
                || type.isEnum()
                || (SharedApi.isJdk(type) && !type.isInterface() && Comparable.class.isAssignableFrom(type));
    }

    /** The argument for which a stub has another answer is mostly one that the scenario has elsewhere. */
    private Expr key(Shape parameter, Tape tape) {
        Expr drawn = inputs.input(parameter).expression(tape);
        Shape boxed = Shape.of(Members.boxed(parameter.raw()));
        return Objects.requireNonNullElse(draft.earlier.draw(boxed, EarlierValues.MOSTLY, tape), drawn);
    }

    /** Whether it is for a method's caller to say what it returns, as with {@code <T> T read(String, Class<T>)}. */
    public static boolean hasOpenResult(Method method) {
        return method.getTypeParameters().length > 0 && !openVariables(method).isEmpty();
    }

    private static List<TypeVariable<Method>> openVariables(Method method) {
        List<String> mentioned =
                List.of(method.getGenericReturnType().getTypeName().split("[^\\w.$]+"));
        return Stream.of(method.getTypeParameters())
                .filter(variable -> variable.getBounds()[0] == Object.class && mentioned.contains(variable.getName()))
                .toList();
    }

    /** An answer of one of the types that the changed code casts to, or of any. */
    private ExpressionPlan asExpected(Method method, Map<TypeVariable<?>, Shape> bindings) {
        List<TypeVariable<Method>> variables = openVariables(method);
        return tape -> {
            int pick = tape.pick(draft.expected.size() + 1);
            Shape expected = pick < draft.expected.size() ? Shape.of(draft.expected.get(pick)) : Shape.OBJECT;
            Map<TypeVariable<?>, Shape> bound = new HashMap<>(bindings);
            variables.forEach(variable -> bound.put(variable, expected));
            return inputs.input(Shape.of(method.getGenericReturnType(), bound)).expression(tape);
        };
    }
}
