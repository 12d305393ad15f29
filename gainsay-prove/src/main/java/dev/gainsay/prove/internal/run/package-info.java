/**
 * Symbolic execution. All paths through a method run at once and merge where they meet, so that each outcome is one
 * term. A path that meets something unmodelled ends in a gap, which a proof has to show unreachable.
 */
@NullMarked
package dev.gainsay.prove.internal.run;

import org.jspecify.annotations.NullMarked;
