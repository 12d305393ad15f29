package dev.gainsay.worker.internal.record;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Listens to Mockito's mocks, from its version 2.10 on. That is the project's own copy, so it is called by name. */
final class MockWatcher {
    private static final String MOCKITO = "org.mockito.";

    private volatile boolean isUsed;

    /** One call of a mock, which either returned or threw. */
    record MockCall(
            Method method,
            List<@Nullable Object> arguments,
            @Nullable Object returned,
            @Nullable Throwable thrown) {}

    /** Mockito takes a second to start, so it is asked nothing until a test has mentioned mocks. */
    void expectMocks() {
        isUsed = true;
    }

    /** If the value is a mock, has its calls from now on reported, and returns the class that it stands for. */
    @Nullable
    Class<?> watch(Object value, Consumer<MockCall> calls) {
        try {
            Object details = isUsed
                    ? type("Mockito").getMethod("mockingDetails", Object.class).invoke(null, value)
                    : null;
            if (!Objects.equals(details == null ? null : ask(details, "MockingDetails", "isMock"), true)) {
                return null;
            }
            Object settings = ask(details, "MockingDetails", "getMockCreationSettings");
            Class<?> listener = type("listeners.InvocationListener");
            List.class
                    .getMethod("add", Object.class)
                    .invoke(
                            ask(settings, "mock.MockCreationSettings", "getInvocationListeners"),
                            Proxy.newProxyInstance(
                                    listener.getClassLoader(), new Class<?>[] {listener}, reporting(calls)));
            return (Class<?>) ask(settings, "mock.MockCreationSettings", "getTypeToMock");
        } catch (ReflectiveOperationException absentOrOlder) {
            isUsed = false;
            return null;
        }
    }

    private static InvocationHandler reporting(Consumer<MockCall> calls) throws ReflectiveOperationException {
        Class<?> report = type("listeners.MethodInvocationReport");
        Class<?> invocation = type("invocation.Invocation");
        Method invocationOf = report.getMethod("getInvocation");
        Method returned = report.getMethod("getReturnedValue");
        Method thrown = report.getMethod("getThrowable");
        Method methodOf = invocation.getMethod("getMethod");
        Method argumentsOf = invocation.getMethod("getRawArguments");
        return (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.invoke(calls, arguments);
            }
            Object call = invocationOf.invoke(arguments[0]);
            calls.accept(new MockCall(
                    (Method) methodOf.invoke(call),
                    java.util.Arrays.asList((Object[]) argumentsOf.invoke(call)),
                    returned.invoke(arguments[0]),
                    (Throwable) thrown.invoke(arguments[0])));
            return null;
        };
    }

    private static @Nullable Object ask(@Nullable Object receiver, String type, String method)
            throws ReflectiveOperationException {
        return type(type).getMethod(method).invoke(receiver);
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(MOCKITO + name, true, Thread.currentThread().getContextClassLoader());
    }
}
