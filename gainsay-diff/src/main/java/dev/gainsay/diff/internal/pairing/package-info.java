/**
 * Pairs what was removed with what was added, and gives the new side its old names back, so that selection, search and
 * proof can match by name. Findings are still replayed on the new side as it was built.
 */
@NullMarked
package dev.gainsay.diff.internal.pairing;

import org.jspecify.annotations.NullMarked;
