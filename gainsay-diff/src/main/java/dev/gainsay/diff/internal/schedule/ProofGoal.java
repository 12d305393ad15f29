package dev.gainsay.diff.internal.schedule;

import dev.gainsay.bytecode.internal.program.ClassPath;
import dev.gainsay.prove.internal.MethodReference;
import dev.gainsay.prove.internal.ProofResult;
import dev.gainsay.prove.internal.Prover;
import dev.gainsay.worker.internal.protocol.Target;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command wants proved of each method. */
public interface ProofGoal {
    ProofResult prove(Prover prover, Target target, Duration budget);

    /** Whether the asserts that demand a proof have one, where the method as a whole has none. */
    default boolean provesDemanded(Prover prover, Target target, Duration budget) {
        return false;
    }

    /** Arguments that may reach the blocks with the given marks, which the search has not. */
    default List<List<@Nullable Object>> reach(Prover prover, Target target, BitSet unreached, Duration budget) {
        return List.of();
    }

    static MethodReference subject(ClassPath code, Target target) {
        return new MethodReference(
                code, target.name().type().replace('.', '/'), target.name().name(), target.descriptor());
    }
}
