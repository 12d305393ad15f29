/** The Maven goals. Their names and parameters are offered; these classes are not. */
@NullMarked
package dev.gainsay.maven.internal;

import org.jspecify.annotations.NullMarked;
