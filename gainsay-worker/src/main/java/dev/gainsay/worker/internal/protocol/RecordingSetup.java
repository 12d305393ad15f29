package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * What a JVM that records tests' calls is after. Methods are named as a class file spells them.
 *
 * @param changed the methods whose running means that a call has reached a change
 * @param wanted the methods that are examined, of which some calls are kept even if they reach none
 */
public record RecordingSetup(Set<String> changed, Set<String> wanted) implements Serializable {
    /** What comes back with each test's outcome. */
    public record Recorded(List<Seed> seeds) implements Serializable {}
}
