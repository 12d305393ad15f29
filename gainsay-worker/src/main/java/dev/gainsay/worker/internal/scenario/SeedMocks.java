package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.MadeValue;
import dev.gainsay.internal.derive.Plan;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Argument;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Either;
import dev.gainsay.internal.expr.Expr.Overriding;
import dev.gainsay.internal.expr.Expr.Parent;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Expr.Throw;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.expr.NameGuesses;
import dev.gainsay.worker.internal.protocol.SeedTerm;
import dev.gainsay.worker.internal.protocol.SeedTerm.Sort;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a stub of a test's mock, which answers as the mock did. Where that was not asked, an interface answers as any stub
 * would. A class does not, and the input does not count: its real methods may agree in ways that two stubbed ones would not.
 */
final class SeedMocks {
    private static final Method EQUALS = Members.method(Objects.class, "equals", Object.class, Object.class);
    private static final int MOST_CASES = 4;

    private final InputPlans inputs;
    private final SeedLinks links;
    private final Map<Class<?>, Optional<Plan<?>>> plans = new HashMap<>();

    SeedMocks(InputPlans inputs, SeedLinks links) {
        this.inputs = inputs;
        this.links = links;
    }

    /** Null if plain Java cannot stand in for the class. */
    @Nullable
    Expr read(SeedTerm mock, SeedReader reader) {
        Class<?> type = links.type(mock.type());
        Plan<?> plan =
                type == null ? null : plans.computeIfAbsent(type, this::plan).orElse(null);
        if (plan == null || !(plan.expression(reader.choices.tape) instanceof Stub stub)) {
            return null;
        }
        List<Answer> answers = stub.answers().stream()
                .filter(drawn -> stub.parent() == null
                        || mock.parts().stream().anyMatch(each -> SeedLinks.isCalledBy(each, drawn.method())))
                .map(drawn -> answer(drawn, stub.type(), mock, reader))
                .toList();
        return new Stub(stub.type(), answers, stub.log(), stub.parent());
    }

    private Optional<Plan<?>> plan(Class<?> type) {
        Shape shape = Shape.of(type);
        if (type.isSealed() || Modifier.isFinal(type.getModifiers())) {
            return Optional.empty();
        } else if (type.isInterface()) {
            return Optional.of(inputs.stubs.plan(shape));
        } else if (!Modifier.isPublic(type.getModifiers()) || SharedApi.isJdk(type)) {
            return Optional.empty();
        }
        List<Method> methods = inputs.api.methods(type).stream()
                .filter(method -> Modifier.isPublic(method.getModifiers()) && !Modifier.isFinal(method.getModifiers()))
                .filter(method -> !Members.isOfObject(method) && inputs.api.canName(method.getReturnType()))
                .toList();
        List<Overriding> overridden = methods.stream()
                .map(method -> Subclasses.overriding(method, shape))
                .toList();
        return inputs.api.declared(type).stream()
                .filter(member -> member instanceof Constructor && Modifier.isPublic(member.getModifiers()))
                .findFirst()
                .map(constructor -> new MadeValue(
                        constructor,
                        () -> Stream.of(((Constructor<?>) constructor).getGenericParameterTypes())
                                .<Plan<?>>map(parameter -> inputs.input(Shape.of(parameter)))
                                .toList()))
                .map(made -> inputs.stubs.plan(
                        shape, methods, tape -> new Parent((Call) made.expression(tape), overridden)));
    }

    private Answer answer(Answer drawn, Class<?> type, SeedTerm mock, SeedReader reader) {
        Method method = drawn.method();
        List<SeedTerm> given = mock.parts().stream()
                .filter(each -> SeedLinks.isCalledBy(each, method))
                .limit(MOST_CASES)
                .toList();
        boolean fixed = RequestLine.answers(method) || drawn.value() instanceof Expr.Self;
        if (given.isEmpty() || fixed || reader.choices.flag(0.1, false)) {
            return drawn;
        }
        SeedTerm first = given.get(0).parts().get(0);
        Expr value = drawn.value();
        if (first.is(Sort.THROW)) {
            value = thrown(first.type(), method).orElse(value);
        } else if (value != null && method.getReturnType() != void.class) {
            Shape result = inputs.stubs.result(Shape.of(type), method);
            value = result == null ? value : cases(given, method, result, value, reader);
            value = StubAnswers.findsObjects(NameGuesses.lookup(type, method), method)
                    ? FoundObjects.held(value, inputs)
                    : value;
        }
        return new Answer(method, value, drawn.notedAs(), drawn.outage());
    }

    private Optional<Expr> thrown(String name, Method method) {
        return Stream.<Class<?>>ofNullable(links.type(name))
                .filter(type -> RuntimeException.class.isAssignableFrom(type))
                .flatMap(type -> inputs.api.declared(type).stream())
                .flatMap(member -> member instanceof Constructor<?> made ? Stream.of(made) : Stream.empty())
                .filter(made -> made.getParameterCount() == 0
                        || List.of(made.getParameterTypes()).equals(List.of(String.class)))
                .findFirst()
                .map(made -> new Throw(
                        made.getParameterCount() == 0
                                ? Call.of(made)
                                : Call.of(made, new Expr.Literal(method.getName(), String.class))));
    }

    /** Each recorded value is given only for the argument that it was given for, unless a choice says otherwise. */
    private Expr cases(List<SeedTerm> given, Method method, Shape result, Expr otherwise, SeedReader reader) {
        if (given.isEmpty() || given.get(0).parts().get(0).is(Sort.THROW)) {
            return otherwise;
        }
        SeedTerm answer = given.get(0);
        SeedTerm returned = answer.parts().get(0);
        Expr value = returned.is(Sort.ARGUMENT)
                ? new Argument(returned.index(), method.getParameterTypes()[returned.index()])
                : reader.operand(returned, result);
        int key = IntStream.range(0, method.getParameterCount())
                .filter(i -> answer.arguments().get(i).is(Sort.LITERAL))
                .findFirst()
                .orElse(-1);
        if (key < 0 || otherwise instanceof Throw) {
            return value;
        }
        Expr asked = Call.of(
                EQUALS,
                new Argument(key, method.getParameterTypes()[key]),
                reader.literal(answer.arguments().get(key)));
        Expr rest = cases(given.subList(1, given.size()), method, result, otherwise, reader);
        return reader.choices.flag(0.5, true) ? new Either(asked, value, rest) : value;
    }
}
