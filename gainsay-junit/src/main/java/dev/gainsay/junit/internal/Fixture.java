package dev.gainsay.junit.internal;

import org.junit.jupiter.api.extension.ExtensionContext;

/** Something that an extension prepares once for a test, and that each try must find fresh. */
interface Fixture {
    default void open() throws Exception {}

    default void beforeTry(ExtensionContext context) throws Exception {}

    default void afterTry(ExtensionContext context) throws Exception {}

    /** Leaves things as the extension expects to find them when the test ends. */
    default void close() throws Exception {}
}
