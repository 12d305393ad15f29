/** Values as expression trees, and the one way to print them as Java. */
@NullMarked
package dev.gainsay.internal.expr;

import org.jspecify.annotations.NullMarked;
