package dev.gainsay.diff.internal.result;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Code that was replayed, and ended differently on the two sides.
 *
 * @param code a method body with qualified names
 * @param brief the same with simple names, and without {@code return}
 * @param inPackage the package that it must be compiled in, if any
 * @param cause the change that is most likely behind it
 */
public record Example(
        String code,
        String brief,
        @Nullable String inPackage,
        Ending old,
        Ending next,
        boolean usesNull,
        @Nullable Place cause) {
    /** First the inputs that worked before, and last those with a null or that were refused anyway. */
    public static final Comparator<Example> BY_INTEREST = Comparator.comparingInt(Example::rank)
            .thenComparingInt(example -> example.brief().length());

    public int rank() {
        if (old.kind() == Ending.Kind.THROWS && next.kind() == Ending.Kind.THROWS) {
            return usesNull ? 5 : 4;
        }
        return (usesNull ? 2 : 0) + (old.kind() == Ending.Kind.RETURNS ? 0 : 1);
    }

    public Example causedBy(@Nullable Place place) {
        return new Example(code, brief, inPackage, old, next, usesNull, place);
    }
}
