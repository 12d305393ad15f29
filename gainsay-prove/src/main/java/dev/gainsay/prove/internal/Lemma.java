package dev.gainsay.prove.internal;

import dev.gainsay.prove.internal.run.Goal;

/**
 * That a method is alike in both versions.
 *
 * @param whole whether the objects that it leaves must have the same methods too, and not only the same state
 */
record Lemma(String owner, String signature, Goal goal, boolean whole) {}
