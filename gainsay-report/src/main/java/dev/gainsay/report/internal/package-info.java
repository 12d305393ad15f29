/** Writes a run's results for a reviewer, for a program, or as regression tests. */
@NullMarked
package dev.gainsay.report.internal;

import org.jspecify.annotations.NullMarked;
