/**
 * The part of the guard that the JDK's own classes call, which is therefore on the boot class path.
 * It may use nothing outside {@code java.base}.
 */
@NullMarked
package dev.gainsay.agent.internal.guard.boot;

import org.jspecify.annotations.NullMarked;
