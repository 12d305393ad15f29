package dev.gainsay.worker.internal.run;

import dev.gainsay.agent.internal.sandbox.StaticState;
import dev.gainsay.agent.internal.simulation.Simulation;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Answer;
import dev.gainsay.internal.expr.Expr.Argument;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Cast;
import dev.gainsay.internal.expr.Expr.Either;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Expr.Local;
import dev.gainsay.internal.expr.Expr.Overriding;
import dev.gainsay.internal.expr.Expr.Parent;
import dev.gainsay.internal.expr.Expr.Read;
import dev.gainsay.internal.expr.Expr.Stub;
import dev.gainsay.internal.expr.Expr.Throw;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Discard;
import dev.gainsay.worker.internal.load.Linker;
import dev.gainsay.worker.internal.scenario.StubAnswers;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates a scenario's expressions on one side, as their printed form would. What the code throws passes through. */
final class Evaluator {
    private static final Object[] NONE = {};

    private final Linker linker;
    private final StaticState statics;
    private final List<Local> locals = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();
    final LookupLog lookups = new LookupLog();
    final CommandLog commands = new CommandLog();
    private @Nullable Object[] stubArguments = NONE;
    private @Nullable Set<Answer> used;
    private Set<Method> asked = new HashSet<>();
    private int queries;
    private int depth;
    private boolean stumped;
    /** Whether a stub is working out its answer, so that what is asked meanwhile is not asked by the code. */
    private boolean answering;
    /** Whether a stub has given an answer whose type was for its caller to say. */
    private boolean guessedType;

    Evaluator(Linker linker, StaticState statics) {
        this.linker = linker;
        this.statics = statics;
    }

    /** Starts another scenario, and notes in {@code used} which answers its stubs give, and in {@code asked} to what. */
    void reset(@Nullable Set<Answer> used, Set<Method> asked) {
        this.asked = asked;
        locals.clear();
        values.clear();
        this.used = used;
        queries = 0;
        depth = 0;
        stumped = false;
        answering = false;
        guessedType = false;
    }

    /** What was asked while preparing is the business of the methods that asked it. */
    void startCall() {
        queries = 0;
        lookups.startCall();
        commands.startCall();
    }

    void endCall(@Nullable Throwable thrown) {
        commands.endCall(thrown instanceof NullPointerException);
    }

    /** Whether a stub was asked what it had no answer to. What followed says nothing about the code. */
    boolean wasStumped() {
        return stumped;
    }

    /** Starts on code that owes nothing to what was asked before, such as another getter. */
    void clearStumped() {
        stumped = false;
    }

    int queries() {
        return queries;
    }

    boolean has(Local local) {
        return locals.contains(local);
    }

    @Nullable
    Object valueOf(Local local) {
        return values.get(locals.indexOf(local));
    }

    void bind(Local local, @Nullable Object value) {
        locals.add(local);
        values.add(value);
    }

    @Nullable
    Object evaluate(Expr expr) throws Throwable {
        if (expr instanceof Literal literal) {
            return constant(literal.value());
        } else if (expr instanceof Call call) {
            return invoke(call, receiver(call), arguments(call));
        } else if (expr instanceof Local local) {
            return has(local) ? valueOf(local) : declare(local);
        } else if (expr instanceof ArrayOf described) {
            Object array = Array.newInstance(
                    linker.type(described.type().getComponentType()),
                    described.elements().size());
            for (int i = 0; i < described.elements().size(); i++) {
                Array.set(array, i, evaluate(described.elements().get(i)));
            }
            return array;
        } else if (expr instanceof Read read) {
            Field field = (Field) linker.member(read.field());
            Expr owner = read.owner();
            Object value = field.get(owner == null ? null : evaluate(owner));
            if (owner == null && field.getDeclaringClass().getClassLoader() != null) {
                statics.reading(field, value);
            }
            return value;
        } else if (expr instanceof Stub stub) {
            return stub(stub);
        } else if (expr instanceof Either either) {
            return evaluate(Objects.equals(evaluate(either.condition()), true) ? either.then() : either.otherwise());
        } else if (expr instanceof Argument argument) {
            return stubArguments[argument.index()];
        } else if (expr instanceof Cast cast) {
            return cast(cast);
        } else if (expr instanceof Expr.Element element) {
            return Array.get(evaluate(element.array()), element.index());
        } else if (expr instanceof Expr.Abridged abridged) {
            return evaluate(abridged.whole());
        } else if (expr instanceof Expr.Assign assign) {
            Object owner = evaluate(Objects.requireNonNull(assign.field().owner()));
            ((Field) linker.member(assign.field().field())).set(owner, evaluate(assign.value()));
            return null;
        } else if (expr instanceof Expr.Repeat repeat) {
            repeat(repeat);
            return null;
        } else if (expr instanceof Expr.Inject inject) {
            inject(inject);
            return null;
        }
        throw new Discard("an expression that cannot be evaluated");
    }

    /** As in Java, equal texts are one object, and a large number is boxed anew each time. */
    private @Nullable Object constant(@Nullable Object value) {
        if (value instanceof String text) {
            return text.intern();
        } else if (value instanceof Integer number) {
            return number.intValue();
        } else if (value instanceof Long number) {
            return number.longValue();
        }
        return value instanceof Class<?> type ? linker.type(type) : value;
    }

    private @Nullable Object cast(Cast cast) throws Throwable {
        Object value = evaluate(cast.value());
        if (value != null && !Members.boxed(linker.type(cast.type())).isInstance(value)) {
            throw new Discard("a factory that gives no " + cast.type().getName());
        }
        return value;
    }

    private void repeat(Expr.Repeat repeat) throws Throwable {
        @Nullable Object[] outer = stubArguments;
        try {
            for (int i = 0; i < repeat.times(); i++) {
                stubArguments = new Object[] {i};
                evaluate(repeat.call());
            }
        } finally {
            stubArguments = outer;
        }
    }

    private void inject(Expr.Inject inject) throws Throwable {
        Expr given = inject.value();
        Object value = given == null ? null : evaluate(given);
        Object bean = evaluate(inject.bean());
        AccessibleObject member = linker.declared(inject.owner(), inject.member());
        if (member instanceof Field field) {
            field.set(bean, inject.isOfProxy() ? proxy(field.getType(), value) : value);
        } else if (member instanceof Method callback && inject.isStart()) {
            invoke(callback, bean, NONE);
        } else if (member instanceof Method setter) {
            invoke(setter, bean, new Object[] {inject.isOfProxy() ? proxy(setter.getParameterTypes()[0], value) : value
            });
        }
    }

    private Object proxy(Class<?> type, @Nullable Object handler) throws Throwable {
        return handler == null
                ? stub(new Stub(type, List.of(), null))
                : Proxy.newProxyInstance(linker.loader(), new Class<?>[] {type}, (InvocationHandler) handler);
    }

    private @Nullable Object declare(Local local) throws Throwable {
        Object value = evaluate(local.initial());
        bind(local, value);
        for (Expr step : local.steps()) {
            evaluate(step);
        }
        return value;
    }

    @Nullable
    Object receiver(Call call) throws Throwable {
        Expr receiver = call.receiver();
        return receiver == null ? null : Objects.requireNonNull(evaluate(receiver));
    }

    @Nullable
    Object[] arguments(Call call) throws Throwable {
        @Nullable Object[] arguments = new Object[call.arguments().size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = evaluate(call.arguments().get(i));
        }
        return arguments;
    }

    @Nullable
    Object invoke(Call call, @Nullable Object receiver, @Nullable Object[] arguments) throws Throwable {
        depth++;
        try {
            return invoke(linker.member(call.target()), receiver, arguments);
        } catch (ClassCastException thrown) {
            stumped |= guessedType;
            throw thrown;
        } finally {
            // A call in a stub's answer is part of the one that asked.
            if (--depth == 0) {
                Simulation.afterCall();
            }
        }
    }

    private static @Nullable Object invoke(Member target, @Nullable Object receiver, @Nullable Object[] arguments)
            throws Throwable {
        try {
            return target instanceof Method method
                    ? method.invoke(receiver, arguments)
                    : ((Constructor<?>) target).newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        } catch (IllegalArgumentException | ReflectiveOperationException unfit) {
            throw new Discard("arguments that do not fit " + target.getName());
        }
    }

    @SuppressWarnings("unchecked") // The log is an ArrayList that the scenario makes.
    private Object stub(Stub stub) throws Throwable {
        Expr logged = stub.log();
        List<Object> log = logged == null ? null : (List<Object>) evaluate(logged);
        Parent parent = stub.parent();
        if (parent != null) {
            return extend(stub, parent, log);
        }
        return Proxy.newProxyInstance(
                linker.loader(), new Class<?>[] {linker.type(stub.type())}, (proxy, method, given) -> {
                    @Nullable Object[] arguments = given == null ? NONE : given;
                    if (Members.isOfObject(method)) {
                        return method.getName().equals("equals")
                                ? (Object) (proxy == arguments[0])
                                : method.getName().equals("hashCode") ? (Object) 0 : "stub";
                    }
                    Answer answer = answerTo(method, stub);
                    if (answer != null) {
                        Object answered = answer(stub, answer, arguments, log);
                        return fitting(answer.value() instanceof Expr.Self ? proxy : answered, method);
                    } else if (method.isDefault()) {
                        return InvocationHandler.invokeDefault(proxy, method, arguments);
                    }
                    throw stump(method);
                });
    }

    private Object extend(Stub stub, Parent parent, @Nullable List<Object> log) throws Throwable {
        InvocationHandler handler = (self, method, arguments) -> {
            Answer answer = stub.answerTo(method);
            if (answer == null) {
                throw stump(method);
            }
            return answer(stub, answer, arguments, log);
        };
        List<Method> methods = parent.methods().stream().map(Overriding::method).toList();
        List<@Nullable Object> arguments = new ArrayList<>(List.of(handler, methods.toArray(Method[]::new)));
        Collections.addAll(arguments, arguments(parent.constructor()));
        Constructor<?> subclass =
                linker.subclass((Constructor<?>) parent.constructor().target(), methods);
        return Objects.requireNonNull(invoke(subclass, null, arguments.toArray()));
    }

    /** An answer is made for the first side's method, whose namesake on this side may return another type. */
    private @Nullable Object fitting(@Nullable Object answer, Method method) {
        Class<?> type = method.getReturnType();
        guessedType |= answer != null && StubAnswers.hasOpenResult(method);
        boolean fits =
                answer == null ? !type.isPrimitive() : Members.boxed(type).isInstance(answer);
        if (!fits && type != void.class) {
            throw stump(method);
        }
        return answer;
    }

    private Discard stump(Method method) {
        stumped = true;
        return new Discard("a stub with no answer to " + method.getName());
    }

    /** As in the printed stub, a lambda's default methods keep their bodies, and a proxy goes by name, then by result. */
    private static @Nullable Answer answerTo(Method method, Stub stub) {
        if (method.isDefault() && Members.abstractMethods(stub.type()).size() == 1) {
            return null;
        }
        Answer found = null;
        for (Answer answer : stub.answers()) {
            String returned = answer.method().getReturnType().getName();
            if (answer.method().getName().equals(method.getName())
                    && (found == null || returned.equals(method.getReturnType().getName()))) {
                found = answer;
            }
        }
        return found;
    }

    private @Nullable Object answer(Stub stub, Answer answer, @Nullable Object[] arguments, @Nullable List<Object> log)
            throws Throwable {
        if (answer.command() && log != null) {
            commands.add(log, stub.type(), answer, lookups.isSetting(stub.type(), answer.method()), arguments);
        } else {
            queries++;
        }
        Object given = answer(answer, arguments);
        // A getter that happens to give null would pass one in disguise.
        if ((given == null && answer.value() instanceof Local)
                || !(answering || lookups.note(stub.type(), answer, arguments, given))) {
            throw stump(answer.method());
        }
        return given;
    }

    private @Nullable Object answer(Answer answer, @Nullable Object[] arguments) throws Throwable {
        asked.add(answer.method());
        if (used != null) {
            used.add(answer);
        }
        Expr.Outage outage = answer.outage();
        Expr value = outage != null && Objects.equals(evaluate(outage.condition()), true)
                ? new Throw(outage.exception())
                : answer.value();
        if (value instanceof Throw thrown) {
            throw (Throwable) Objects.requireNonNull(evaluate(thrown.exception()));
        }
        @Nullable Object[] outer = stubArguments;
        boolean outerAnswering = answering;
        boolean callback = value instanceof Call call && call.receiver() instanceof Argument;
        stubArguments = arguments;
        answering |= !callback;
        try {
            return value == null || value instanceof Expr.Self ? null : evaluate(value);
        } catch (Exception refused) {
            // What a callback throws is the code's own doing.
            stumped |= !callback;
            throw refused;
        } finally {
            answering = outerAnswering;
            stubArguments = outer;
        }
    }
}
