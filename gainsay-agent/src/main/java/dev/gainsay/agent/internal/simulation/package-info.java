/** The files, clock, settings and randomness that examined code meets in a guarded JVM, in place of the real ones. */
@NullMarked
package dev.gainsay.agent.internal.simulation;

import org.jspecify.annotations.NullMarked;
