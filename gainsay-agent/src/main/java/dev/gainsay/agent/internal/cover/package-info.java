/** Which blocks, branches and loops each test reached: the probes, their buffers, and the stored record. */
@NullMarked
package dev.gainsay.agent.internal.cover;

import org.jspecify.annotations.NullMarked;
