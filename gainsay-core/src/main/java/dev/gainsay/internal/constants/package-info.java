/** Reads the numbers and texts that a property's code mentions from its class files, and the results that it drops, with the JDK alone. */
@NullMarked
package dev.gainsay.internal.constants;

import org.jspecify.annotations.NullMarked;
