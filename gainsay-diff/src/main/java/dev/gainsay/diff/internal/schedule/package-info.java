/** Shares the budget out among the methods, keeps the workers busy, and gathers what they find. */
@NullMarked
package dev.gainsay.diff.internal.schedule;

import org.jspecify.annotations.NullMarked;
