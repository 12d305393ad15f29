/** How much work code does, counted and not timed: the inputs that make it most, and how that grows with their size. */
@NullMarked
package dev.gainsay.internal.cost;

import org.jspecify.annotations.NullMarked;
