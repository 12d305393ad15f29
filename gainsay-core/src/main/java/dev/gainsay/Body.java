package dev.gainsay;

import org.jspecify.annotations.Nullable;

/** What must hold of a value. It fails by throwing anything. */
@FunctionalInterface
public interface Body<T extends @Nullable Object> {
    void accept(T value) throws Throwable;
}
