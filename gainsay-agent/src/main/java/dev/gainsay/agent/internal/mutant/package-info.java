/** Small faults in bytecode: which there are, one applied to a class, and all of them behind a switch. */
@NullMarked
package dev.gainsay.agent.internal.mutant;

import org.jspecify.annotations.NullMarked;
