package dev.gainsay;

import org.jspecify.annotations.Nullable;

/** A function that may throw anything. */
@FunctionalInterface
public interface Definition<T extends @Nullable Object, R extends @Nullable Object> {
    R apply(T value) throws Throwable;
}
