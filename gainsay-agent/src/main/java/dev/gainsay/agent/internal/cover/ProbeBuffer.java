package dev.gainsay.agent.internal.cover;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** What one thread has done since it was last emptied. Probes write into its arrays, which therefore stay in place. */
public final class ProbeBuffer {
    /** What was noted beside the probes. */
    final Footprint notes = new Footprint();

    private boolean[][] byClass = new boolean[0][];
    private final List<Integer> classes = new ArrayList<>();

    boolean[] of(int id, int probes) {
        boolean[][] table = byClass;
        boolean[] known = id < table.length ? table[id] : null;
        return known != null ? known : add(id, probes);
    }

    private synchronized boolean[] add(int id, int probes) {
        if (id >= byClass.length) {
            byClass = Arrays.copyOf(byClass, 2 * id + 16);
        }
        classes.add(id);
        byClass[id] = new boolean[probes];
        return byClass[id];
    }

    /** Empties it. */
    public synchronized Footprint take() {
        Footprint taken = notes.take();
        for (int id : classes) {
            boolean[] probes = byClass[id];
            BitSet hit = new BitSet();
            for (int i = 0; i < probes.length; i++) {
                if (probes[i]) {
                    probes[i] = false;
                    hit.set(i);
                }
            }
            if (!hit.isEmpty()) {
                taken.probes().put(id, hit);
            }
        }
        return taken;
    }
}
