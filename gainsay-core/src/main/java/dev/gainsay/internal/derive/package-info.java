/** Plans, which read a value or its expression from a tape, and how they are derived from types. */
@NullMarked
package dev.gainsay.internal.derive;

import org.jspecify.annotations.NullMarked;
