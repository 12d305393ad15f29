/** The classes of one version, read for exact execution: methods, their loops, and the hierarchy. */
@NullMarked
package dev.gainsay.bytecode.internal.code;

import org.jspecify.annotations.NullMarked;
