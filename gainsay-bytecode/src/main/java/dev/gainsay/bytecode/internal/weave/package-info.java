/** Puts calls into the classes of a running JVM, the JDK's included, and takes them out again. */
@NullMarked
package dev.gainsay.bytecode.internal.weave;

import org.jspecify.annotations.NullMarked;
