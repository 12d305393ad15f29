package dev.gainsay.worker.internal.protocol;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one test ended.
 *
 * @param reason why it did not pass
 * @param parts for a listing, the tests; for a failure, the invocations that passed all the same
 * @param failed the invocation that failed first, where a test has several
 * @param denied the first effect that the guard stopped, or empty
 * @param fromProbe what the probe recorded
 * @param spent whether the JVM has ended, or is about to
 */
public record TestOutcome(
        TestEnding status,
        String reason,
        List<TestCase> parts,
        @Nullable TestCase failed,
        String denied,
        long millis,
        @Nullable Serializable fromProbe,
        boolean spent)
        implements Serializable {
    /** What is denied when a test calls {@code System.exit}. */
    public static final String EXIT = "ending the JVM";

    /** The ways to end. */
    public enum TestEnding {
        PASSED,
        FAILED,
        /** It is disabled, or an assumption did not hold. */
        SKIPPED,
        TIMED_OUT,
        /** It ended its JVM. */
        CRASHED
    }

    public static TestOutcome of(TestEnding status, String reason, List<TestCase> parts, @Nullable TestCase failed) {
        return new TestOutcome(status, reason, parts, failed, "", 0, null, status == TestEnding.CRASHED);
    }

    public boolean passed() {
        return status == TestEnding.PASSED;
    }
}
