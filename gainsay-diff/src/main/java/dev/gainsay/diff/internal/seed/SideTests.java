package dev.gainsay.diff.internal.seed;

import dev.gainsay.diff.internal.suite.TestSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The tests of one module on one side.
 *
 * @param classes their jars or folders
 */
public record SideTests(boolean onOld, List<Path> classes, Completion suite) {
    /** Gets what they run with, which may mean fetching it. */
    @FunctionalInterface
    public interface Completion {
        /** Empty if they use no JUnit. */
        Optional<TestSuite> get() throws IOException;
    }
}
