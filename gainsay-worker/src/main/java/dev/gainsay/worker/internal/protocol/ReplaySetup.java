package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;

/** The first message to a replaying JVM: each side's class path. */
public record ReplaySetup(List<List<String>> classPaths) implements Serializable {}
