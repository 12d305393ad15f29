/** Turns what the user names (a jar, a folder, a Maven coordinate, a git revision) into a class path. {@link dev.gainsay.project.internal.Sides} is the way in. */
@NullMarked
package dev.gainsay.project.internal;

import org.jspecify.annotations.NullMarked;
