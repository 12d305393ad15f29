/** What {@code diff} and {@code check} keep between runs: verdicts, corpora and coverage. */
@NullMarked
package dev.gainsay.diff.internal.memory;

import org.jspecify.annotations.NullMarked;
