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
    private final Function<Shape, Plan<?>> inputs;
    private final SharedShapes shapes;
    private final StubFailures outages;
    private final boolean strict;

    final ChangedCollaborators changed;

    /** With {@code strict}, questions and logging are noted as commands are. */
    Stubs(
            SharedApi api,
            TypeIndex directory,
            ScenarioDraft draft,
            StubFailures outages,
            Function<Shape, Plan<?>> inputs,
            boolean strict) {
        this.api = api;
        this.shapes = new SharedShapes(api);
        this.directory = directory;
        this.draft = draft;
        this.inputs = inputs;
        this.outages = outages;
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
        answered.addAll(changed.movedTo(shape.raw().getName()));
        return plan(shape, answered, tape -> null);
    }

    /** The handler for a proxy of an interface that only the new side has, if methods have moved to that; or null. */
    @Nullable
    ExpressionPlan handlerOfMoved(String type) {
        List<Method> moved = changed.movedTo(type);
        if (moved.isEmpty()) {
            return null;
        }
        ExpressionPlan stub = plan(Shape.of(moved.get(0).getDeclaringClass()), moved, tape -> null);
        return tape -> Call.of(HANDLER, stub.expression(tape));
    }

    ExpressionPlan plan(Shape shape, Collection<Method> answered, Function<Tape, @Nullable Parent> parents) {
        int label = Span.label("stub " + shape);
        List<Function<Tape, Answer>> answers = new ArrayList<>();
        for (Method method : answered) {
            Shape result = shapes.result(method, Shape.of(method.getGenericReturnType(), shape.bindings()));
            if (result != null) {
                answers.add(changed.hasMoved(method) ? shared(method, result) : answer(shape, method, result));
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
        boolean discarded =
                types.stream().anyMatch(name -> directory.discarded().contains(name + "#" + method.getName()));
        return directory
                .roles()
                .isCommand(types, method.getName())
                .orElse(strict
                        || (!NameGuesses.isLogging(type, method)
                                && (discarded || !NameGuesses.isPlainlyQuestion(type, method))));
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
        Plan<?> constant =
                hasOpenResult(method) ? asExpected(method, bindings) : new Deferred<>(() -> inputs.apply(result));
        cases.add(constant);
        for (int i = 0; i < method.getParameterCount(); i++) {
            Shape parameter = Shape.of(method.getGenericParameterTypes()[i], bindings);
            Argument argument = new Argument(i, parameter.raw());
            if (parameter.equals(result)
                    && (!hasOpenResult(method)
                            || method.getGenericParameterTypes()[i].equals(method.getGenericReturnType()))) {
                cases.add((ExpressionPlan) tape -> argument);
            }
            if (Members.unboxed(parameter.raw()).isPrimitive()
                    || parameter.raw() == String.class
                    || parameter.raw().isEnum()) {
                cases.add((ExpressionPlan) tape -> new Either(
                        Call.of(EQUALS, argument, key(parameter, tape)),
                        constant.expression(tape),
                        constant.expression(tape)));
            }
        }
        Plan<?> value = OneOf.evenly(Span.label("answer " + stubbed + method.getName()), cases);
        int label = Span.label("asked " + stubbed + method.getName());
        return tape -> {
            Expr given = draft.drawnOrSimplest(value, label, draft.asked.contains(method) ? ASKED : UNASKED, tape);
            return new Answer(
                    method, command && tape.flag(0.05) ? REFUSAL : given, command, outages.draw(method, tape));
        };
    }

    /** The argument for which a stub has another answer is mostly one that the scenario has elsewhere. */
    private Expr key(Shape parameter, Tape tape) {
        Expr drawn = inputs.apply(parameter).expression(tape);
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
            return inputs.apply(Shape.of(method.getGenericReturnType(), bound)).expression(tape);
        };
    }
}
