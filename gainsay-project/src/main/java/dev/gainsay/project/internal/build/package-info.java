/** Builds a scratch copy with Maven, Gradle or javac, and keeps what came out. */
@NullMarked
package dev.gainsay.project.internal.build;

import org.jspecify.annotations.NullMarked;
