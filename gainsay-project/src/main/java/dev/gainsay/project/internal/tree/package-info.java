/** Sets of source files that can be copied out: a commit, the working tree, a folder. Nothing here writes to the repository of the user. */
@NullMarked
package dev.gainsay.project.internal.tree;

import org.jspecify.annotations.NullMarked;
