/** Properties and their generators. Start at {@link dev.gainsay.Gainsay} and {@link dev.gainsay.Gens}. */
@NullMarked
package dev.gainsay;

import org.jspecify.annotations.NullMarked;
