package dev.gainsay.internal.shrink;

/** One way to propose simpler tapes. */
interface Pass {
    void run(ShrinkGate gate);

    /**
     * Whether it tries large steps before small ones, so that a long run of refusals says nothing about what is to come.
     * It is then run patiently, once for each length of the input.
     */
    default boolean bisects() {
        return false;
    }
}
