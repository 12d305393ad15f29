/** Finds and runs a project's own tests in guarded JVMs, each on a private copy of the project's files. */
@NullMarked
package dev.gainsay.diff.internal.suite;

import org.jspecify.annotations.NullMarked;
