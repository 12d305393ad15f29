package dev.gainsay.worker.internal.suite.platform;

import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import dev.gainsay.worker.internal.protocol.TestOutcome.TestEnding;
import dev.gainsay.worker.internal.suite.TestFramework;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Lists and runs tests with whatever engines the project has. */
public final class PlatformLauncher implements TestFramework {
    private static final int LONGEST_REASON = 200;

    private final Launcher launcher = open();
    private final Map<String, String> parameters;

    /** Properties get one seed, and neither read nor write what is stored. */
    public PlatformLauncher(long seed) {
        parameters = Map.of(
                "gainsay.seed", Long.toString(seed),
                "gainsay.store", "off",
                "gainsay.cache", "false",
                "gainsay.coverage", "false",
                "gainsay.observations", "false",
                "junit.jupiter.execution.parallel.enabled", "false",
                "junit.platform.reporting.open.xml.enabled", "false");
    }

    /** Without a session, the engines would be looked for again on each call. */
    private static Launcher open() {
        try {
            return LauncherFactory.openSession().getLauncher();
        } catch (NoSuchMethodError beforeSessions) {
            return LauncherFactory.create();
        }
    }

    private LauncherDiscoveryRequest request(DiscoverySelector selector, String tags) {
        LauncherDiscoveryRequestBuilder request =
                LauncherDiscoveryRequestBuilder.request().selectors(selector).configurationParameters(parameters);
        if (!tags.isEmpty()) {
            request.filters(TagFilter.includeTags(tags));
        }
        return request.build();
    }

    @Override
    public List<TestCase> list(Class<?> type, String tags) {
        TestPlan plan = launcher.discover(request(DiscoverySelectors.selectClass(type), tags));
        List<TestCase> tests = new ArrayList<>();
        for (TestIdentifier engine : plan.getRoots()) {
            plan.getChildren(engine).forEach(top -> collect(plan, top, type.getName(), tests));
        }
        return tests;
    }

    private static void collect(TestPlan plan, TestIdentifier node, String type, List<TestCase> tests) {
        Object source = node.getSource().orElse(null);
        Set<TestIdentifier> children = plan.getChildren(node);
        if (!children.isEmpty()) {
            children.forEach(child -> collect(plan, child, type, tests));
        } else if (source instanceof MethodSource method) {
            // JUnit 4 knows its parameters beforehand, and names each set in brackets.
            String parameters = node.getLegacyReportingName().replaceFirst("(?s)^[^\\[(]*(\\(.*?\\))?", "");
            String name = method.getClassName() + "#" + method.getMethodName() + parameters;
            tests.add(new TestCase(node.getUniqueId(), method.getClassName(), method.getMethodName(), name));
        } else if (node.isTest() || !(source instanceof ClassSource)) {
            tests.add(new TestCase(node.getUniqueId(), type, "", type + "#" + node.getDisplayName()));
        }
    }

    @Override
    public TestOutcome run(TestCase test) {
        Results results = new Results(test);
        launcher.execute(request(DiscoverySelectors.selectUniqueId(test.id()), test.tags()), results);
        if (results.failure != null) {
            return TestOutcome.of(TestEnding.FAILED, results.failure, results.passedParts, results.failedPart);
        }
        return TestOutcome.of(results.anyPassed ? TestEnding.PASSED : TestEnding.SKIPPED, "", List.of(), null);
    }

    private static final class Results implements TestExecutionListener {
        private final TestCase test;
        private final Set<TestIdentifier> invocations = new HashSet<>();
        private final List<TestCase> passedParts = new ArrayList<>();
        private boolean anyPassed;
        private @Nullable String failure;
        private @Nullable TestCase failedPart;

        Results(TestCase test) {
            this.test = test;
        }

        @Override
        public void dynamicTestRegistered(TestIdentifier node) {
            if (node.isTest() && !test.method().isEmpty() && !node.getUniqueId().equals(test.id())) {
                invocations.add(node);
            }
        }

        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
                anyPassed |= node.isTest();
                if (invocations.contains(node)) {
                    passedParts.add(part(node));
                }
            } else if (result.getStatus() == TestExecutionResult.Status.FAILED && failure == null) {
                String text = result.getThrowable().map(Throwable::toString).orElse("it failed");
                failure = text.substring(0, Math.min(text.length(), LONGEST_REASON));
                failedPart = invocations.contains(node) ? part(node) : null;
            }
        }

        private TestCase part(TestIdentifier node) {
            String id = node.getUniqueId();
            String number = id.substring(id.lastIndexOf('#') + 1);
            return new TestCase(id, test.type(), test.method(), test.name() + "[" + number);
        }
    }
}
