/** Induction over loops: invariants are guessed freely, and only those are kept that every iteration preserves. */
@NullMarked
package dev.gainsay.prove.internal.loop;

import org.jspecify.annotations.NullMarked;
