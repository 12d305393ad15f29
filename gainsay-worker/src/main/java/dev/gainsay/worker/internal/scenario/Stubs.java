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
import dev.gainsay.internal.expr.Expr.Parent;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Expr.Throw;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Implements abstract methods with answers from the tape. Of an interface, only those that the code is seen to call get one. */
public final class Stubs {
    /** A stub this deep in other stubs' answers answers nothing, which ends recursion. */
    private static final int MAX_DEPTH = 2;

    /**
     * How often an answer is drawn, and is not just the simplest. A repository has many methods, of which one call asks
     * few: choices for the rest would only dilute the search.
     */
    private static final double ASKED = 0.95;

    private static final double UNASKED = 0.02;

    private static final Method EQUALS = Members.method(Objects.class, "equals", Object.class, Object.class);
    private static final Method HANDLER = Members.method(Proxy.class, "getInvocationHandler", Object.class);
    private static final Expr REFUSAL = new Throw(Call.of(Members.constructor(IllegalStateException.class)));

    private static final Map<Class<?>, Method> CALLBACKS = Map.of(
            Runnable.class, Members.method(Runnable.class, "run"),
            Supplier.class, Members.method(Supplier.class, "get"),
            Callable.class, Members.method(Callable.class, "call"));

    private final SharedApi api;
    private final TypeIndex directory;
    private final ScenarioDraft draft;
    private final InputPlans inputs;
    private final AddedMethods added;
    private final SharedShapes shapes;
    private final StubFailures outages;
    private final boolean strict;

    final ChangedCollaborators changed;

    /** With {@code strict}, questions and logging are noted as commands are. */
    Stubs(InputPlans inputs, boolean strict) {
        this.inputs = inputs;
        this.api = inputs.api;
        this.shapes = inputs.shapes;
        this.directory = inputs.directory;
        this.draft = inputs.draft;
        this.outages = inputs.outages;
        this.added = new AddedMethods(api, directory.replaced());
        this.strict = strict;
        changed = new ChangedCollaborators(api, directory.members());
    }

    /** Whether an interface is a function or a collaborator. A stub of plain data would break that data's own rules. */
    static boolean suits(Class<?> type) {
        List<Method> required = Members.abstractMethods(type);
        return !Iterable.class.isAssignableFrom(type)
                && !Map.class.isAssignableFrom(type)
                && (required.size() == 1 || required.stream().anyMatch(NameGuesses::isPlainlyCommand));
    }

    ExpressionPlan plan(Shape shape) {
        List<Method> answered = new ArrayList<>(answered(shape.raw()));
        answered.removeIf(method -> !changed.canAnswer(shape.raw(), method, isCommand(shape.raw(), method)));
        answered.addAll(onlyOnNewSide(shape.raw(), shape.raw().getName()));
        return plan(shape, answered, tape -> null);
    }

    /** The methods that moved to an interface, and those that it gained. {@code old} is null if it is new itself. */
    private List<Method> onlyOnNewSide(@Nullable Class<?> old, String type) {
        List<Method> moved = changed.movedTo(type);
        Class<?> next = api.newest(type);
        List<Method> methods = new ArrayList<>(moved);
        (next == null || next == old ? List.<Method>of() : added.of(old, next))
                .stream()
                        .filter(method -> moved.stream()
                                .noneMatch(other -> other.getName().equals(method.getName())))
                        .forEach(method -> add(method, methods));
        return methods;
    }

    /** The handler for a proxy of an interface that only the new side has, or null if it would answer nothing. */
    @Nullable
    ExpressionPlan handlerOfNew(String type) {
        List<Method> methods = onlyOnNewSide(null, type);
        if (methods.isEmpty()) {
            return null;
        }
        // A handler goes by a method's name, so the stub of any interface that both sides have will give one.
        Class<?> carrier = changed.hasMoved(methods.get(0)) ? methods.get(0).getDeclaringClass() : Cloneable.class;
        Class<?> next = Objects.requireNonNullElse(api.newest(type), carrier);
        ExpressionPlan stub = plan(Shape.of(carrier), next, methods, tape -> null);
        return tape -> Call.of(HANDLER, stub.expression(tape));
    }

    ExpressionPlan plan(Shape shape, Collection<Method> answered, Function<Tape, @Nullable Parent> parents) {
        return plan(
                shape, Objects.requireNonNullElse(api.newest(shape.raw().getName()), shape.raw()), answered, parents);
    }

    /** {@code next} is the new side's type, which has those of the methods that the old side's lacks. */
    private ExpressionPlan plan(
            Shape shape, Class<?> next, Collection<Method> answered, Function<Tape, @Nullable Parent> parents) {
        int label = Span.label("stub " + shape);
        List<Function<Tape, Answer>> answers = new ArrayList<>();
        for (Method method : answered) {
            Shape stubbed = isOfOldSide(method, shape.raw()) ? shape : Shape.of(next);
            Shape result = result(stubbed, method);
            if (result != null) {
                answers.add(changed.hasMoved(method) ? shared(method, result) : answer(stubbed, method, result));
            }
        }
        return tape -> {
            tape.open(label);
            Parent parent = parents.apply(tape);
            List<Answer> drawn = new ArrayList<>();
            if (draft.stubDepth++ < MAX_DEPTH) {
                answers.forEach(answer -> drawn.add(answer.apply(tape)));
                List.copyOf(drawn)
                        .forEach(answer -> changed.retyped(shape.raw(), answer).ifPresent(drawn::add));
            }
            draft.stubDepth--;
            tape.close();
            return new Stub(shape.raw(), drawn, drawn.stream().anyMatch(Answer::command) ? draft.log() : null, parent);
        };
    }

    private boolean isOfOldSide(Method method, Class<?> type) {
        return changed.hasMoved(method) || method.getDeclaringClass().isAssignableFrom(type);
    }

    /** What a method of either side returns, in the classes that describe both; or null if those cannot say. */
    @Nullable
    Shape result(Shape stubbed, Method method) {
        Shape declared = Shape.of(method.getGenericReturnType(), stubbed.bindings());
        Class<?> owner = method.getDeclaringClass();
        return api.described(owner.getName()) == owner ? shapes.result(method, declared) : shapes.described(declared);
    }

    /** A method that moved has one answer in a scenario, whichever interface it is asked through. */
    private Function<Tape, Answer> shared(Method method, Shape result) {
        Function<Tape, Answer> answers = answer(Shape.of(method.getDeclaringClass()), method, result);
        return tape -> {
            Answer known = draft.movedAnswers.get(method);
            Answer answer = known == null ? answers.apply(tape) : known;
            draft.movedAnswers.put(method, answer);
            return answer;
        };
    }

    /** One for each name, but for overloads whose results no one value could serve. */
    private Collection<Method> answered(Class<?> type) {
        List<Method> required = Members.abstractMethods(type);
        Set<String> called = SharedApi.ancestors(type).stream()
                .flatMap(ancestor -> directory.called().getOrDefault(ancestor.getName(), Set.of()).stream())
                .collect(Collectors.toSet());
        List<Method> answered = new ArrayList<>();
        for (Method method : required) {
            if ((required.size() == 1 || called.contains(method.getName())) && api.canName(method.getReturnType())) {
                add(method, answered);
            }
        }
        // A library's default method would go on to call others, which nobody has looked for.
        Stream.of(type.getMethods())
                .filter(method -> required.size() > 1
                        && method.isDefault()
                        && !method.isBridge()
                        && called.contains(method.getName())
                        && api.canName(method.getReturnType()))
                .filter(method -> !SharedApi.isJdk(method.getDeclaringClass())
                        && !directory
                                .examined()
                                .contains(method.getDeclaringClass().getName()))
                .sorted(Members.STABLE_ORDER)
                .forEach(method -> add(method, answered));
        return answered;
    }

    private static void add(Method method, List<Method> answered) {
        Class<?> result = method.getReturnType();
        if (answered.stream()
                .noneMatch(other -> other.getName().equals(method.getName())
                        && (other.getReturnType().isAssignableFrom(result)
                                || result.isAssignableFrom(other.getReturnType())))) {
            answered.add(method);
        }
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
    private boolean isCommand(Class<?> type, Method method) {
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

    private Function<Tape, Answer> answer(Shape stubbed, Method method, Shape result) {
        boolean command = isCommand(stubbed.raw(), method);
        List<Plan<?>> cases = new ArrayList<>();
        Expr callback = callback(method);
        if (method.getReturnType() == void.class || callback != null) {
            return tape -> new Answer(
                    method, command && tape.flag(0.05) ? REFUSAL : callback, command, outages.draw(method, tape));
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
                    return new Either(
                            Call.of(EQUALS, key, key(Shape.of(key.type()), tape)),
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
            return new Answer(
                    method, command && tape.flag(0.05) ? REFUSAL : given, command, outages.draw(method, tape));
        };
    }

    /** No real collaborator gives null for an {@code Optional}, or counts fewer than none. */
    private Plan<?> values(Class<?> type, Method method, Shape result) {
        Plan<?> plan =
                new Deferred<>(() -> result.raw() == Optional.class ? inputs.whole(result) : inputs.input(result));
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
