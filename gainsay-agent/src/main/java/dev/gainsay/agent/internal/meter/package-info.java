/** Counts the steps that a thread takes and the bytes that it allocates, in the JDK's code too. */
@NullMarked
package dev.gainsay.agent.internal.meter;

import org.jspecify.annotations.NullMarked;
