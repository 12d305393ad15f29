/** Reduces a file, or the hunks of a change, while a command still fails on it in the same way. */
@NullMarked
package dev.gainsay.reduce.internal;

import org.jspecify.annotations.NullMarked;
