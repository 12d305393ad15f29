package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Parent;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.internal.tape.Span;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Implements abstract methods with answers from the tape. Of an interface, only those that the code is seen to call get one. */
final class Stubs {
    /** A stub this deep in other stubs' answers answers nothing, which ends recursion. */
    private static final int MAX_DEPTH = 2;

    private static final Method HANDLER = Members.method(Proxy.class, "getInvocationHandler", Object.class);

    private final SharedApi api;
    private final TypeIndex directory;
    private final ScenarioDraft draft;
    private final AddedMethods added;
    private final SharedShapes shapes;
    private final StubAnswers answering;

    final ChangedCollaborators changed;

    Stubs(InputPlans inputs, boolean strict) {
        this.api = inputs.api;
        this.shapes = inputs.shapes;
        this.directory = inputs.directory;
        this.draft = inputs.draft;
        this.added = new AddedMethods(api, directory.replaced());
        this.answering = new StubAnswers(inputs, strict);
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
        answered.removeIf(method -> !changed.canAnswer(shape.raw(), method, answering.isCommand(shape.raw(), method)));
        answered.removeIf(method -> answering.replacesUnlikeQuestion(shape.raw(), method));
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
                answers.add(
                        changed.hasMoved(method) ? shared(method, result) : answering.plan(stubbed, method, result));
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
        Function<Tape, Answer> answers = answering.plan(Shape.of(method.getDeclaringClass()), method, result);
        return tape -> {
            Answer known = draft.movedAnswers.get(method);
            Answer answer = known == null ? answers.apply(tape) : known;
            draft.movedAnswers.put(method, answer);
            return answer;
        };
    }

    /** One for each name, but for overloads whose results no one value could serve. Those that the code calls come first. */
    private Collection<Method> answered(Class<?> type) {
        List<Method> required = Members.abstractMethods(type);
        Set<String> called = SharedApi.ancestors(type).stream()
                .flatMap(ancestor -> directory.called().getOrDefault(ancestor.getName(), Set.of()).stream())
                .collect(Collectors.toSet());
        List<Method> answered = new ArrayList<>();
        for (Method method : required.stream()
                .sorted(Comparator.comparing(each -> !called.contains(each.getName() + Type.getMethodDescriptor(each))))
                .toList()) {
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
}
