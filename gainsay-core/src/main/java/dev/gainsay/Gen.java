package dev.gainsay;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes values. A generator is immutable and may be shared between threads. Whatever it is built from, a failing value
 * shrinks, and only to values that the generator could have made.
 */
public sealed interface Gen<T extends @Nullable Object> permits PlannedGen {
    /** These values, passed through a function. */
    <R extends @Nullable Object> Gen<R> map(Function<? super T, ? extends R> function);

    /** Those of these values that meet a condition. If hardly any do, the property gives up and names this line. */
    Gen<T> filter(Predicate<? super T> condition);

    /** Values from a generator that depends on one of these. */
    <R extends @Nullable Object> Gen<R> flatMap(Function<? super T, ? extends Gen<? extends R>> next);

    /** These values, and sometimes null. */
    Gen<@Nullable T> orNull();

    /** Random values, which are the same for the same seed. */
    List<T> samples(int count, long seed);

    /** Prints ten random values as Java, to show what this generator makes. */
    void printSamples();
}
