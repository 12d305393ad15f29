package dev.gainsay.internal.delete;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A candidate seen as a sequence of parts, such as lines.
 *
 * @param keeping the candidate with only the given parts, or {@code null} if that is not worth a run
 */
public record Units<C>(int size, Function<Ranges, @Nullable C> keeping) {
    /** The members of a set as parts. */
    public static Units<Ranges> of(Ranges members) {
        return new Units<>(members.size(), members::at);
    }
}
