package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;

/**
 * What can be run by itself: a test method with all its invocations, one invocation, or a class.
 *
 * @param id as the JUnit Platform knows it
 * @param type the binary name of the class that it was found in
 * @param method empty for a class
 * @param name as reports give it: {@code shop.ParcelTest#weighs}
 * @param tags for a class, JUnit's tag expression for the tests that belong to it, or empty for all
 */
public record TestCase(String id, String type, String method, String name, String tags) implements Serializable {
    /** The id of a static method without parameters, which needs no framework to run. */
    public static final String PLAIN = "plain";

    public TestCase(String id, String type, String method, String name) {
        this(id, type, method, name, "");
    }
}
