/** What Gainsay keeps between runs, in the folder {@code .gainsay}. */
@NullMarked
package dev.gainsay.internal.store;

import org.jspecify.annotations.NullMarked;
