/** Learns inputs from a project's own tests: chooses those that may reach a change, records their calls, and stores them. */
@NullMarked
package dev.gainsay.diff.internal.seed;

import org.jspecify.annotations.NullMarked;
