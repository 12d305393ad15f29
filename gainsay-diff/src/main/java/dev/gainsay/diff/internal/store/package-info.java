/** What {@code diff} and {@code check} keep between runs: verdicts, corpora and coverage. */
@NullMarked
package dev.gainsay.diff.internal.store;

import org.jspecify.annotations.NullMarked;
