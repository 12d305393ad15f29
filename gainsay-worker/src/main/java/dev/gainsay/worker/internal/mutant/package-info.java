/** The JVM in which a project's tests run against its mutants. */
@NullMarked
package dev.gainsay.worker.internal.mutant;

import org.jspecify.annotations.NullMarked;
