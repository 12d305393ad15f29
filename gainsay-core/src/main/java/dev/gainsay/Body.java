package dev.gainsay;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What must hold of a value. It fails by throwing anything.
 *
 * <p>Nothing serialises it. Only a serialisable lambda says what it calls, and so lets Gainsay refuse one whose boolean
 * would be lost.
 */
@FunctionalInterface
public interface Body<T extends @Nullable Object> extends Serializable {
    void accept(T value) throws Throwable;
}
