/** Formulas over Java's values, shared where they are equal and simplified as they are made. */
@NullMarked
package dev.gainsay.prove.internal.term;

import org.jspecify.annotations.NullMarked;
