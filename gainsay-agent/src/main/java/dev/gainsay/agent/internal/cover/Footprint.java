package dev.gainsay.agent.internal.cover;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** What some code did: the probes that it hit, what it read, and why it may not do the same again. */
public final class Footprint {
    private final Map<Integer, BitSet> probes = new HashMap<>();
    private final Map<String, String> facts = new HashMap<>();
    private volatile String doubt = "";

    /** By the number of their class. */
    public Map<Integer, BitSet> probes() {
        return probes;
    }

    /** Each thing that was read, with its state when it was first touched. */
    public Map<String, String> facts() {
        return facts;
    }

    /** Empty if there is none. */
    public String doubt() {
        return doubt;
    }

    public synchronized void doubt(String why) {
        if (doubt.isEmpty()) {
            doubt = why;
        }
    }

    public synchronized boolean knows(String fact) {
        return facts.containsKey(fact);
    }

    public synchronized boolean knows(String fact, String state) {
        return state.equals(facts.get(fact));
    }

    public synchronized void note(String fact, String state) {
        facts.putIfAbsent(fact, state);
    }

    /** The other must be at rest. */
    public synchronized void add(Footprint other) {
        other.probes.forEach(
                (id, hit) -> probes.computeIfAbsent(id, any -> new BitSet()).or(hit));
        other.facts.forEach(facts::putIfAbsent);
        doubt(other.doubt);
    }

    public synchronized Footprint copy() {
        Footprint copy = new Footprint();
        copy.add(this);
        return copy;
    }

    synchronized Footprint take() {
        Footprint taken = copy();
        probes.clear();
        facts.clear();
        doubt = "";
        return taken;
    }
}
