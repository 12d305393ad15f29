package dev.gainsay.worker.internal.protocol;

import dev.gainsay.agent.internal.simulation.Surroundings;
import java.io.Serializable;
import java.util.Map;

/**
 * Asks for one run of a compiled example.
 *
 * @param round chooses what static initialisers draw at random, and the order of the JDK's immutable sets
 * @param deepMillis the limit for a deep recursion to overflow in, if that is longer
 */
public record ReplayRequest(
        int side,
        Map<String, byte[]> classes,
        String main,
        int round,
        long limitMillis,
        long deepMillis,
        Surroundings given)
        implements Serializable {
    public ReplayRequest(
            int side, Map<String, byte[]> classes, String main, int round, long limitMillis, long deepMillis) {
        this(side, classes, main, round, limitMillis, deepMillis, Surroundings.EMPTY);
    }

    public ReplayRequest in(Surroundings others) {
        return new ReplayRequest(side, classes, main, round, limitMillis, deepMillis, others);
    }
}
