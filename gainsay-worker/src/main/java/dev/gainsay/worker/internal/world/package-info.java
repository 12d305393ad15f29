/** Puts the simulated surroundings on the tape: files, settings, time, randomness, and streams that misbehave. */
@NullMarked
package dev.gainsay.worker.internal.world;

import org.jspecify.annotations.NullMarked;
