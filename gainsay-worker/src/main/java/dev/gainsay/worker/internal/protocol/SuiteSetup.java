package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;

/**
 * The first message to a JVM that runs a project's tests, which answers that it is ready.
 *
 * @param classPath all that the tests run with, in order
 * @param main those of its entries that hold the project's own code
 * @param tests those that hold its tests
 * @param writable the private copy of the project's files
 * @param seed for properties, so that they try the same inputs each time
 * @param forProbe what the JVM's main class makes its probe from
 */
public record SuiteSetup(
        List<String> classPath,
        List<String> main,
        List<String> tests,
        String writable,
        long seed,
        Serializable forProbe)
        implements Serializable {}
