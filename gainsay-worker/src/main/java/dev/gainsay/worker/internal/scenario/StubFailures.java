package dev.gainsay.worker.internal.scenario;

import dev.gainsay.internal.derive.Recipe;
import dev.gainsay.internal.derive.Shape;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Outage;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.worker.internal.protocol.TypeIndex;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has a stub fail its first few calls, which reaches fallbacks and retries. It does so only with what changed code
 * catches: a question that could throw anything would turn every question that was moved or saved into a finding.
 */
final class StubFailures {
    private static final int MOST_FAILURES = 12;
    private static final Constructor<?> NEW_COUNTER = Members.constructor(Semaphore.class, int.class);
    private static final Method COUNT_DOWN = Members.method(Semaphore.class, "tryAcquire");

    private static final List<Class<?>> COMMON =
            List.of(IllegalArgumentException.class, IOException.class, Error.class);

    private final SharedApi api;
    private final TypeIndex directory;
    private final ScenarioDraft draft;

    StubFailures(SharedApi api, TypeIndex directory, ScenarioDraft draft) {
        this.api = api;
        this.directory = directory;
        this.draft = draft;
    }

    /** A new exception of each type that changed code in a class catches. */
    List<Expr> caughtIn(Class<?> owner) {
        return directory.testedIn(owner).stream()
                .<Class<?>>flatMap(name -> Stream.ofNullable(api.find(name)))
                .filter(Exception.class::isAssignableFrom)
                .flatMap(type -> Stream.ofNullable(construct(type == Exception.class ? RuntimeException.class : type)))
                .toList();
    }

    private @Nullable Expr construct(Class<?> type) {
        return api.declared(type).stream()
                .flatMap(member -> member instanceof Constructor<?> constructor
                        ? Stream.<Constructor<?>>of(constructor)
                        : Stream.empty())
                .filter(constructor ->
                        Stream.of(constructor.getParameterTypes()).allMatch(String.class::equals))
                .findFirst()
                .map(constructor -> Call.of(
                        constructor,
                        Stream.of(constructor.getParameterTypes())
                                .map(text -> new Literal("", text))
                                .toArray(Expr[]::new)))
                .orElse(null);
    }

    /** Ways to make an exception of a wide type: common ones, and those that the changed code tells apart. */
    List<Recipe> recipes(Class<?> wide) {
        Expr fallback = Call.of(Members.constructor(RuntimeException.class));
        ExpressionPlan told = tape -> {
            List<Expr> fitting = draft.caught.stream()
                    .filter(each -> wide.isAssignableFrom(each.type()))
                    .toList();
            return fitting.isEmpty() ? fallback : fitting.get(tape.pick(fitting.size()));
        };
        return Stream.concat(
                        COMMON.stream().filter(wide::isAssignableFrom).map(type -> Recipe.as(Shape.of(type))),
                        Stream.of(new Recipe(List.of(), none -> told)))
                .toList();
    }

    @Nullable
    Outage draw(Method method, Tape tape) {
        if (draft.caught.isEmpty() || !tape.flag(0.2)) {
            return null;
        }
        Expr exception = draft.caught.get(tape.pick(draft.caught.size()));
        Literal count = new Literal((int) tape.integer(1, MOST_FAILURES), int.class);
        boolean allowed = Stream.concat(Stream.of(RuntimeException.class), Stream.of(method.getExceptionTypes()))
                .anyMatch(declared -> declared.isAssignableFrom(exception.type()));
        Local failures = new Local(Semaphore.class, Call.of(NEW_COUNTER, count), "failures");
        return allowed ? new Outage(Call.on(failures, COUNT_DOWN), exception) : null;
    }
}
