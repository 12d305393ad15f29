package dev.gainsay;

import org.jspecify.annotations.Nullable;

/** Where values are drawn from, one after another. A later draw may depend on an earlier one. */
public sealed interface Source permits Trial, TapeSource {
    <T extends @Nullable Object> T draw(Gen<T> gen);

    /** Discards this input unless the condition holds. If too many are discarded, the property gives up. */
    void assume(boolean condition);
}
