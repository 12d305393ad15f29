package dev.gainsay.agent.internal.simulation;

/** Marks the main class of a guarded JVM that runs a {@link Simulation}. That JVM's own folders are the simulated ones. */
public interface SimulatingMain {}
