/** How a property reaches the prover, which is on the class path only if the user has added it. */
@NullMarked
package dev.gainsay.internal.proof;

import org.jspecify.annotations.NullMarked;
