/** The plans behind the combinators that a user builds generators from. */
@NullMarked
package dev.gainsay.internal.gen;

import org.jspecify.annotations.NullMarked;
