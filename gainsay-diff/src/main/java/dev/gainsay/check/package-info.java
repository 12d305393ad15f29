/** Runs {@code gainsay check} from a test. */
@NullMarked
package dev.gainsay.check;

import org.jspecify.annotations.NullMarked;
