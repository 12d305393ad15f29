package dev.gainsay.junit.internal;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.function.Executable;

/** One call of a method of the test's, as it passes through the interceptors that were declared after {@code @Property}. */
record Interception(Method getExecutable, Object target, List<Object> getArguments)
        implements ReflectiveInvocationContext<Method> {
    /** One of an interceptor's methods, such as {@code interceptTestMethod}. */
    interface Hook {
        void call(InvocationInterceptor interceptor, Invocation<Void> rest, Interception call, ExtensionContext context)
                throws Throwable;
    }

    static Interception of(Method method, Object target, Object[] arguments) {
        return new Interception(method, target, Collections.unmodifiableList(Arrays.asList(arguments)));
    }

    @Override
    public Class<?> getTargetClass() {
        return target.getClass();
    }

    @Override
    public Optional<Object> getTarget() {
        return Optional.of(target);
    }

    /** Says whether the method was reached, which it is not if an interceptor skips it. */
    boolean through(List<InvocationInterceptor> interceptors, Hook hook, ExtensionContext context, Executable method)
            throws Throwable {
        if (interceptors.isEmpty()) {
            method.execute();
            return true;
        }
        boolean[] reached = {false};
        Invocation<Void> rest = () -> {
            // An interceptor may swallow what the method throws, and then it has still been reached.
            reached[0] = true;
            reached[0] = through(interceptors.subList(1, interceptors.size()), hook, context, method);
            return null;
        };
        hook.call(interceptors.get(0), rest, this, context);
        return reached[0];
    }
}
