package dev.gainsay.worker.internal.protocol;

import dev.gainsay.agent.internal.simulation.SurroundingsUse;
import java.io.Serializable;

/** How a replay ended, what it used, and whether its JVM ends after it, because the code is still running. */
public record ReplayResult(Ending ending, SurroundingsUse use, boolean spent) implements Serializable {}
