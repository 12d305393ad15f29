package dev.gainsay.internal.shrink;

/** One way to propose simpler tapes. */
interface Pass {
    void run(Gate gate);
}
