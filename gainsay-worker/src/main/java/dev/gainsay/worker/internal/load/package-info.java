/** Loads one side's classes apart from Gainsay's and from the other side's. */
@NullMarked
package dev.gainsay.worker.internal.load;

import org.jspecify.annotations.NullMarked;
