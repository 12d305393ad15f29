/** Says what behaves differently in two versions: selects methods, explores them in guarded workers, and confirms. */
@NullMarked
package dev.gainsay.diff.internal;

import org.jspecify.annotations.NullMarked;
