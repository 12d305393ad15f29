/** What a property's search found, as text. */
@NullMarked
package dev.gainsay.internal.report;

import org.jspecify.annotations.NullMarked;
