package dev.gainsay.diff.internal.mutation;

import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.result.MutantResult;
import dev.gainsay.diff.internal.result.MutantResult.Fault;
import dev.gainsay.diff.internal.result.MutantVerdict;
import dev.gainsay.worker.internal.protocol.TestCase;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One mutant, and what has been learnt of it so far. One thread works on it at a time. */
final class Mutant {
    final int id;
    final Fault fault;
    final Origin origin;

    /** What an earlier run found, be it of other code. */
    @Nullable
    MutantResult earlier;

    /** Whether a test that is in use runs it. */
    boolean reached;

    /** A few of the tests that run it, or else other code of its method, whose calls its diff starts from. */
    List<TestCase> visitors = List.of();

    /** Whether all the tests have had their chance. */
    boolean tried;

    /** Why the tests' passing may mean nothing, or empty. */
    String doubt = "";

    /** Null while it is open. */
    volatile @Nullable MutantResult result;

    /**
     * Where a mutant's code is.
     *
     * @param type an internal name
     * @param name of the method, as the class file has it
     * @param source a digest of the source file
     */
    record Origin(SideBuild build, String type, String name, String descriptor, String source) {
        String method() {
            return type + "." + name + descriptor;
        }
    }

    Mutant(int id, Fault fault, Origin origin) {
        this.id = id;
        this.fault = fault;
        this.origin = origin;
    }

    boolean isOpen() {
        return result == null;
    }

    MutantResult resultSoFar() {
        return Objects.requireNonNullElseGet(
                result,
                () -> MutantResult.of(fault, MutantVerdict.UNDECIDED, "the run was interrupted before its turn"));
    }
}
