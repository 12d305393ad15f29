/** A method's basic blocks and the edges between them. */
@NullMarked
package dev.gainsay.bytecode.internal.flow;

import org.jspecify.annotations.NullMarked;
