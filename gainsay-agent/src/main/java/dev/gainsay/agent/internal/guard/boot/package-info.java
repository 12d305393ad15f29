/** What the hooks of a guarded JVM call. */
@NullMarked
package dev.gainsay.agent.internal.guard.boot;

import org.jspecify.annotations.NullMarked;
