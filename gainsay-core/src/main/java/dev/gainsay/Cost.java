package dev.gainsay;

import dev.gainsay.internal.trial.Frames;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A search for the inputs that make some code do the most work. Work is counted and not timed, so the result does not
 * depend on the machine's load. It is immutable: each setting gives a new one.
 *
 * <pre>{@code
 * Cost.of(n -> Gens.lists(Gens.ints(), n, n), Sorts::mergeSort).checkAtMost(Growth.N_LOG_N);
 * }</pre>
 */
public final class Cost<T extends @Nullable Object> {
    private static final int LEAST_SIZE = 16;
    private static final int GREATEST_SIZE = 1 << 16;

    private final IntFunction<Gen<T>> inputs;
    private final Body<? super T> body;
    private final int largest;
    private final boolean bytes;
    private final @Nullable Long seed;

    private Cost(IntFunction<Gen<T>> inputs, Body<? super T> body, int largest, boolean bytes, @Nullable Long seed) {
        this.inputs = inputs;
        this.body = body;
        this.largest = largest;
        this.bytes = bytes;
        this.seed = seed;
    }

    /** The cost of {@code body}, on what {@code inputs} generates for each size. What the code does on other threads is not counted. */
    public static <T extends @Nullable Object> Cost<T> of(IntFunction<Gen<T>> inputs, Body<? super T> body) {
        return new Cost<>(inputs, body, 1024, false, null);
    }

    /** The sizes are the powers of two up to this. The default is 1,024. */
    public Cost<T> upTo(int size) {
        if (size < LEAST_SIZE || size > GREATEST_SIZE) {
            throw new IllegalArgumentException("Cannot fit a growth to sizes up to " + size + ": give 16 to 65,536.");
        }
        return new Cost<>(inputs, body, size, bytes, seed);
    }

    /** Goes by the bytes that are allocated, and not by steps. */
    public Cost<T> inBytes() {
        return new Cost<>(inputs, body, largest, true, seed);
    }

    /** Makes the search the same on every run, within one release of Gainsay and of the JDK. */
    public Cost<T> seed(long seed) {
        return new Cost<>(inputs, body, largest, bytes, seed);
    }

    /**
     * Runs the search.
     *
     * @throws AssertionError if the code throws, with the simplest input of that size for which it does
     */
    public Curve<T> run() {
        return new CostSearch<>(
                        inputs,
                        body,
                        bytes,
                        seed != null ? seed : ThreadLocalRandom.current().nextLong(1L << 40))
                .upTo(largest);
    }

    /**
     * Runs the search.
     *
     * @throws AssertionError if the cost grows faster, with the inputs that show it
     */
    public void checkAtMost(Growth bound) {
        Curve<T> curve = run();
        if (curve.growth().compareTo(bound) > 0) {
            AssertionError error = new AssertionError(curve.against(bound));
            Frames.trim(error);
            throw error;
        }
    }
}
