/** Compares two versions' bytecode, and finds the methods through which a caller can reach a change. */
@NullMarked
package dev.gainsay.diff.internal.select;

import org.jspecify.annotations.NullMarked;
