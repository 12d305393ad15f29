package dev.gainsay.bytecode.internal.cover;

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
public record Probed(int id, Path file, String digest, Layout layout) {
    private static final List<Probed> ALL = new ArrayList<>();
    private static final Map<String, Probed> BY_CONTENT = new HashMap<>();

    /** The same file keeps its number, however often it is loaded or transformed. */
    static synchronized Probed register(Path file, String digest, Layout layout) {
        Probed known = BY_CONTENT.get(digest + file);
        if (known == null) {
            known = new Probed(ALL.size(), file, digest, layout);
            ALL.add(known);
            BY_CONTENT.put(digest + file, known);
        }
        return known;
    }

    public static synchronized Probed of(int id) {
        return ALL.get(id);
    }
}
