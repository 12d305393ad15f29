package dev.gainsay.internal.cost;

/** Counts what the calling thread does. The module that knows bytecode provides it as a service. */
public interface Meter {
    /**
     * What was counted.
     *
     * @param cut whether the code was broken off at the limit, so that it needs more
     */
    record Usage(long steps, long bytes, boolean cut) {}

    /** Makes the JVM ready to count, and waits until no other thread is counting. */
    void open();

    /** Past the limit, each step throws an error. */
    void start(long limit);

    Usage stop();

    void close();
}
