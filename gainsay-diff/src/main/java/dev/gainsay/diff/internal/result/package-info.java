/** What a run found, as plain data for the reports. */
@NullMarked
package dev.gainsay.diff.internal.result;

import org.jspecify.annotations.NullMarked;
