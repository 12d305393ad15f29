/** One try of a property: its draws, its labels, and how it ended. */
@NullMarked
package dev.gainsay.internal.trial;

import org.jspecify.annotations.NullMarked;
