/** Runs compiled examples on fresh classes, to confirm what a search saw. */
@NullMarked
package dev.gainsay.worker.internal.replay;

import org.jspecify.annotations.NullMarked;
