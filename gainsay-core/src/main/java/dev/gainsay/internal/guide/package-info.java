/** Guided search: keeps the inputs that made the code do something new, and mutates them. */
@NullMarked
package dev.gainsay.internal.guide;

import org.jspecify.annotations.NullMarked;
