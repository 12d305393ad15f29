/** Z3, in a process of its own: it may crash, or overrun its time, and harm nothing. */
@NullMarked
package dev.gainsay.prove.internal.solve;

import org.jspecify.annotations.NullMarked;
