package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.Map;

/**
 * Asks for one run of a compiled example.
 *
 * @param round chooses the time of day, and the order of the JDK's immutable sets
 * @param deepMillis the limit for a deep recursion to overflow in, if that is longer
 */
public record ReplayRequest(
        int side, Map<String, byte[]> classes, String main, int round, long limitMillis, long deepMillis)
        implements Serializable {}
