/** Probes that tell a guided search which edges ran and what was compared. */
@NullMarked
package dev.gainsay.agent.internal.probe;

import org.jspecify.annotations.NullMarked;
