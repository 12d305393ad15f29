/** The agent that stops generated calls from touching files, the network and processes. */
@NullMarked
package dev.gainsay.agent.internal.guard;

import org.jspecify.annotations.NullMarked;
