/** Strings that match a regular expression. */
@NullMarked
package dev.gainsay.internal.regex;

import org.jspecify.annotations.NullMarked;
