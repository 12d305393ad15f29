/** The search for a failing input of a property, phase by phase, and what it found. */
@NullMarked
package dev.gainsay.internal.search;

import org.jspecify.annotations.NullMarked;
