/** Compares how the steps of two versions grow with their input, for methods whose results agree. */
@NullMarked
package dev.gainsay.worker.internal.cost;

import org.jspecify.annotations.NullMarked;
