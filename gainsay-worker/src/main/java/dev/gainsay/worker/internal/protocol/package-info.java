/** The messages between the command's JVM and its guarded JVMs. Nothing here runs examined code. */
@NullMarked
package dev.gainsay.worker.internal.protocol;

import org.jspecify.annotations.NullMarked;
