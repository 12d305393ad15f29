/** The worker: a guarded JVM that searches for inputs on which the two sides differ, and shrinks them. */
@NullMarked
package dev.gainsay.worker.internal.trial;

import org.jspecify.annotations.NullMarked;
