/** Reaches a running JVM's instrumentation, puts calls into its classes, the JDK's included, and takes them out again. */
@NullMarked
package dev.gainsay.agent.internal.rewrite;

import org.jspecify.annotations.NullMarked;
