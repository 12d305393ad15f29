/** Prints the scenario that shows a difference as a method body that ends in what differs. */
@NullMarked
package dev.gainsay.worker.internal.listing;

import org.jspecify.annotations.NullMarked;
