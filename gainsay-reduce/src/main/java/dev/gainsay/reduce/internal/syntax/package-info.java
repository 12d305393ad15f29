/** Syntax trees over bytes, and the passes that delete and replace their nodes. */
@NullMarked
package dev.gainsay.reduce.internal.syntax;

import org.jspecify.annotations.NullMarked;
