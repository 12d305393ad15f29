package dev.gainsay.agent.internal.cover;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A class that has probes.
 *
 * @param id what its probes call it
 * @param digest of its class file
 */
public record ProbedClass(int id, Path file, String digest, ProbeLayout layout) {
    private static final List<ProbedClass> ALL = new ArrayList<>();
    private static final Map<String, ProbedClass> BY_CONTENT = new HashMap<>();

    /** The same file keeps its number, however often it is loaded or transformed. */
    static synchronized ProbedClass register(Path file, String digest, ProbeLayout layout) {
        ProbedClass known = BY_CONTENT.get(digest + file);
        if (known == null) {
            known = new ProbedClass(ALL.size(), file, digest, layout);
            ALL.add(known);
            BY_CONTENT.put(digest + file, known);
        }
        return known;
    }

    public static synchronized ProbedClass of(int id) {
        return ALL.get(id);
    }
}
