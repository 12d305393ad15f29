/**
 * Deletes as many parts of a sequence as a test allows. It knows nothing of what the parts are.
 *
 * <p>An algorithm is a chain of {@link dev.gainsay.internal.delete.Step}s. The shrinker follows one through {@link
 * dev.gainsay.internal.delete.Deletion}; files, changes and lists go through {@link dev.gainsay.internal.delete.CandidateTester}.
 */
@NullMarked
package dev.gainsay.internal.delete;

import org.jspecify.annotations.NullMarked;
