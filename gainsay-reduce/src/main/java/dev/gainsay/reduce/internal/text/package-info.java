/** Bytes, and the flat units that they divide into. Nothing is ever decoded, so what is kept is kept exactly. */
@NullMarked
package dev.gainsay.reduce.internal.text;

import org.jspecify.annotations.NullMarked;
