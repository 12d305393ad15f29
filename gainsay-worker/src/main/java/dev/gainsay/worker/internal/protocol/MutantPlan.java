package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Map;

/**
 * Which mutants a JVM is to hold.
 *
 * @param ids for every main class by its internal name: by index among its mutations, the number of each that is wanted
 * @param count more than the highest number
 */
public record MutantPlan(Map<String, Map<Integer, Integer>> ids, int count) implements Serializable {
    /** Turns on one mutant for a test, or none with -1. */
    public record Choice(int mutant, long mostSteps) implements Serializable {}

    /**
     * What one test did.
     *
     * @param infected the mutants that did, or would have done, otherwise than the real code
     * @param early those that did so while a class was initialised
     * @param leftState whether static fields of the main classes are no longer as their initialisers left them
     */
    public record Reach(BitSet reached, BitSet infected, BitSet early, long steps, boolean leftState)
            implements Serializable {}
}
