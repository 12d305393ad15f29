/** Guarded JVMs, and the messages that pass between them and their parent. */
@NullMarked
package dev.gainsay.diff.internal.jvm;

import org.jspecify.annotations.NullMarked;
