/** The prover. {@link dev.gainsay.prove.internal.Prover} takes the questions, and docs/proofs.md says what a proof means. */
@NullMarked
package dev.gainsay.prove.internal;

import org.jspecify.annotations.NullMarked;
