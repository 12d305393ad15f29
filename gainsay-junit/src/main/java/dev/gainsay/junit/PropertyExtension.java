package dev.gainsay.junit;

import dev.gainsay.Trial;
import dev.gainsay.internal.BadInput;
import dev.gainsay.junit.internal.Lifecycle;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Runs a property in Jupiter's place, and with it the methods that run before and after. */
final class PropertyExtension implements BeforeEachCallback, InvocationInterceptor, ParameterResolver {
    private static final ExtensionContext.Namespace OURS = ExtensionContext.Namespace.create(PropertyExtension.class);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getDeclaringExecutable().equals(context.getTestMethod().orElse(null))
                && (parameter.isAnnotated(ForAll.class)
                        || parameter.getParameter().getType() == Trial.class);
    }

    /** Outside a try it is only a placeholder: each try puts its own value there. */
    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Object[] drawn = lifecycle(context).drawn().orElse(null);
        Object holder = Array.newInstance(parameter.getParameter().getType(), 1);
        if (drawn != null) {
            Array.set(holder, 0, drawn[parameter.getIndex()]);
        }
        return Array.get(holder, 0);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        lifecycle(context);
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        invocation.skip();
        lifecycle(context).addBefore(call);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        invocation.skip();
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        invocation.skip();
        try {
            new PropertyRun(call, context, lifecycle(context)).run();
        } catch (BadInput e) {
            AssertionError error = new AssertionError(e.getMessage(), e.getCause());
            error.setStackTrace(new StackTraceElement[0]);
            throw error;
        }
    }

    private static Lifecycle lifecycle(ExtensionContext context) {
        return context.getStore(OURS)
                .getOrComputeIfAbsent(
                        context.getUniqueId(), any -> new Lifecycle(context, PropertyExtension.class), Lifecycle.class);
    }
}
