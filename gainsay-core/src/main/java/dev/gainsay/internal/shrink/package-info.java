/** Makes a failing tape as simple as it can be: separate passes, one to a file, behind one gate. */
@NullMarked
package dev.gainsay.internal.shrink;

import org.jspecify.annotations.NullMarked;
