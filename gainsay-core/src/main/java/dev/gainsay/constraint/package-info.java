/** Annotations that narrow the values derived for a parameter, record component or type argument. */
@NullMarked
package dev.gainsay.constraint;

import org.jspecify.annotations.NullMarked;
