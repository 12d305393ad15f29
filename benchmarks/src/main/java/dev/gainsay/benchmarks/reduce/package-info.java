/** Reduces real files with {@code gainsay reduce} and with C-Vise, and counts their runs of the same test. */
@NullMarked
package dev.gainsay.benchmarks.reduce;

import org.jspecify.annotations.NullMarked;
