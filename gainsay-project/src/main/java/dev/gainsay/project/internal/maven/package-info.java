/** Code that runs inside the Maven of the user, never in Gainsay. It may use only the JDK and what Maven exports. */
@NullMarked
package dev.gainsay.project.internal.maven;

import org.jspecify.annotations.NullMarked;
