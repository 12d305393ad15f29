/** A change to a git working tree, as hunks of which any subset can be applied. */
@NullMarked
package dev.gainsay.reduce.internal.change;

import org.jspecify.annotations.NullMarked;
