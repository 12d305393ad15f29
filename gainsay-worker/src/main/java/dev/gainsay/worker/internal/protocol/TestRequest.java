package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Asks for one test to be run, or for a class's tests to be listed. The answer is a {@link TestOutcome}.
 *
 * @param test one without an id stands for its class, whose tests are then only listed
 * @param limitMillis of the time that its thread computes or waits
 * @param fresh whether to load the project's classes anew first
 * @param forProbe what the probe is told before the test
 */
public record TestRequest(
        TestCase test,
        long limitMillis,
        boolean fresh,
        @Nullable Serializable forProbe) implements Serializable {}
