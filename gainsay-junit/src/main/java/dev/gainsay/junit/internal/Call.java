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
        return makeOn(target, arguments);
    }

    /** As {@link #make}, on another instance of the same class. */
    @Nullable
    Object makeOn(@Nullable Object instance, Object[] arguments) throws Throwable {
        try {
            return method.invoke(instance, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }
}
