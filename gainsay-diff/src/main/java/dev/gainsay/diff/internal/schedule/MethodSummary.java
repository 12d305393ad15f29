package dev.gainsay.diff.internal.schedule;

import dev.gainsay.prove.internal.ProofResult;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is worth remembering of one method.
 *
 * @param reached the marks that its own inputs passed
 * @param marks those that any input did
 * @param proof what came of proving it, if that was tried
 * @param tapes inputs that did something new
 * @param settled whether nothing was found, suspected or owed, so that the verdict may stand in a later run
 */
public record MethodSummary(
        long inputs,
        BitSet reached,
        BitSet marks,
        List<String> notes,
        @Nullable ProofResult proof,
        List<String> tapes,
        boolean settled) {}
