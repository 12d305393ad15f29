/** Runs a project's own tests in a guarded JVM, with its classes rewritten by a probe. */
@NullMarked
package dev.gainsay.worker.internal.suite;

import org.jspecify.annotations.NullMarked;
