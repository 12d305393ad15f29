package dev.gainsay.diff.internal.select;

import dev.gainsay.diff.internal.result.MethodResult;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A difference that some methods may be able to tell, though none is known to. It selects those that nothing else does,
 * and leaves the accepted lines of the rest as they are.
 *
 * @param users the keys of those methods
 * @param file the source file or resource that differs
 * @param provable whether a proof about a user's code is enough to dismiss it
 * @param otherwise what is reported if no method that can be called leads to a user
 */
record Doubt(
        Set<String> users,
        String file,
        Change.Resource difference,
        boolean provable,
        @Nullable MethodResult otherwise) {}
