/** Runs real threads one at a time, in the order that a schedule gives. */
@NullMarked
package dev.gainsay.agent.internal.threads;

import org.jspecify.annotations.NullMarked;
