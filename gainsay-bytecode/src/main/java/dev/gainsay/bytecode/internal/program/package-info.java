/** What a class path's code consists of, in a form that ignores how the compiler named and laid it out. */
@NullMarked
package dev.gainsay.bytecode.internal.program;

import org.jspecify.annotations.NullMarked;
