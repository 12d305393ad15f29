/** Decodes a tape into a scenario: the expressions that prepare one call, make it and follow it up. */
@NullMarked
package dev.gainsay.worker.internal.scenario;

import org.jspecify.annotations.NullMarked;
