package dev.gainsay;

import org.jspecify.annotations.Nullable;

/** Names a generic type, with any constraints in it: {@code new TypeOf<List<@Size(max = 3) String>>() {}}. */
@SuppressWarnings("UnusedTypeParameter") // It is read by reflection.
public abstract class TypeOf<T extends @Nullable Object> {
    protected TypeOf() {}
}
