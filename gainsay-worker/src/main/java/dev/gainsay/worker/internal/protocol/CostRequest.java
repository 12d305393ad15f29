package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;

/** Asks for one method's {@link CostResult}. */
public record CostRequest(Target target, long seed, long nanos) implements Serializable {}
