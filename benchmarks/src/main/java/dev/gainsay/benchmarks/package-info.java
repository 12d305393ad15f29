/** Measures the property engine beside its peers, and prints tables in Markdown. */
@NullMarked
package dev.gainsay.benchmarks;

import org.jspecify.annotations.NullMarked;
