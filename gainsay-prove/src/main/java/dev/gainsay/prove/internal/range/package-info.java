/** Abstract interpretation of terms: intervals, nullness and differences between variables, with no solver. */
@NullMarked
package dev.gainsay.prove.internal.range;

import org.jspecify.annotations.NullMarked;
