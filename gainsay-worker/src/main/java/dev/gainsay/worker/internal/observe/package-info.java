/** Looks at what a call left behind, as a caller could, and says where two sides' looks disagree. */
@NullMarked
package dev.gainsay.worker.internal.observe;

import org.jspecify.annotations.NullMarked;
