package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;

/** How a replay ended, and whether its JVM ends after it, because the code is still running. */
public record ReplayResult(Ending ending, boolean spent) implements Serializable {}
