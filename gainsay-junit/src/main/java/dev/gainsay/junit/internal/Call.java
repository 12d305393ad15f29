package dev.gainsay.junit.internal;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** A method of the test's, with the instance that it is called on unless it is static. */
public record Call(Method method, @Nullable Object target) {
    public Call {
        method.setAccessible(true);
    }

    /** Throws what the method throws. */
    public @Nullable Object make(Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
