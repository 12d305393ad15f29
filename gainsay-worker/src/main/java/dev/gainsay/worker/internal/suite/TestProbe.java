package dev.gainsay.worker.internal.suite;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What is done to a project's classes while its tests run, and what is learnt from that. */
public interface TestProbe {
    /** The class file to define in place of one of the project's. It may call any public class of Gainsay's agent. */
    byte[] rewrite(String binaryName, byte[] bytes, boolean isTest);

    /** Says that the classes which were defined so far will not be used again. */
    default void unloaded() {}

    /** Is given what the request holds for the probe, before any code of the test runs. */
    void before(@Nullable Serializable instruction);

    /** What to send back with the outcome. After a time-out, the test may still be running. */
    @Nullable
    Serializable after();
}
