package dev.gainsay.junit.internal;

import dev.gainsay.internal.report.UnrunChecks;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestPlan;

/** Warns of checks that were never run while the build tool still shows what tests print. */
public final class UnrunChecksListener implements TestExecutionListener {
    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        UnrunChecks.warn();
    }
}
