/** Runs real threads one at a time, in the order that a schedule gives. */
@NullMarked
package dev.gainsay.bytecode.internal.threads;

import org.jspecify.annotations.NullMarked;
