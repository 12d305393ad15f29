package dev.gainsay.agent.internal.simulation;

import java.util.Map;

/**
 * The surroundings of the static initialisers of classes that serve many runs. They are empty and apart from any run's,
 * since what an initialiser reads is kept. The files that it leaves are there in every later run.
 */
public final class InitialiserSurroundings {
    final PrivateFiles files = new PrivateFiles();

    /** Whether {@link #left} may be out of date. */
    boolean changed;

    /** Whether any initialiser has asked for a file or a setting. */
    boolean used;

    private Map<String, FileState> left = Map.of();

    Map<String, FileState> left() {
        if (changed) {
            changed = false;
            left = files.changes();
        }
        return left;
    }

    public boolean areUsed() {
        return used;
    }
}
