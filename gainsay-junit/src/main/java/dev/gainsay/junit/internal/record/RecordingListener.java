package dev.gainsay.junit.internal.record;

import dev.gainsay.agent.internal.record.RunningTest;
import dev.gainsay.agent.internal.record.TestRunRecorder;
import dev.gainsay.internal.catalog.PropertyCatalog;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.IterationSelector;
import org.junit.platform.engine.discovery.UniqueIdSelector;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.LauncherDiscoveryListener;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Tells the recorder which test each thread is running. All the invocations of one method are one test. */
public final class RecordingListener implements LauncherDiscoveryListener, TestExecutionListener {
    private final Map<String, RunningTest> byId = new ConcurrentHashMap<>();
    private final Set<String> invocations = ConcurrentHashMap.newKeySet();
    private final AtomicInteger cached = new AtomicInteger();
    private volatile @Nullable TestRunRecorder recorder;

    /** Discovery may already run initialisers. */
    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        if (ActiveRecorder.open(request.getConfigurationParameters()) != null
                && !(request.getSelectorsByType(UniqueIdSelector.class).stream()
                                .noneMatch(selector -> selector.getUniqueId()
                                        .getLastSegment()
                                        .getValue()
                                        .startsWith("#"))
                        && request.getSelectorsByType(IterationSelector.class).isEmpty())) {
            ActiveRecorder.partial = true;
        }
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        TestRunRecorder open = ActiveRecorder.open(plan.getConfigurationParameters());
        recorder = open;
        SettingNames.complaints(plan.getConfigurationParameters().keySet()).forEach(ActiveRecorder::warn);
        if (open != null) {
            ActiveRecorder.plan = plan;
            ActiveRecorder.active = open;
            cached.set(0);
            open.expect(plan.getRoots().stream()
                    .flatMap(root -> plan.getDescendants(root).stream())
                    .map(TestIdentifier::getUniqueId)
                    .toList());
            if (open.caches() && !ConditionRegistration.begin(plan.getConfigurationParameters())) {
                ActiveRecorder.warn("Nothing is cached: set junit.jupiter.extensions.autodetection.enabled=true.");
            }
        }
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        TestRunRecorder open = recorder;
        if (open != null) {
            recorder = null;
            ActiveRecorder.active = null;
            ConditionRegistration.end();
            open.flush();
            if (cached.get() > 0) {
                ActiveRecorder.say(
                        cached + (cached.get() == 1 ? " test was" : " tests were") + " cached, and not run.");
            }
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        TestRunRecorder open = recorder;
        if (open == null) {
            return;
        }
        String id = node.getUniqueId();
        RunningTest parent = parent(node);
        TestSource source = node.getSource().orElse(null);
        RunningTest test;
        if (parent != null && !parent.isSetUp()) {
            invocations.add(id);
            test = parent;
        } else if (source instanceof MethodSource method) {
            String parameters = Objects.toString(method.getMethodParameterTypes(), "");
            String name = ActiveRecorder.name(method.getClassName(), method.getMethodName(), parameters);
            test = new RunningTest(id, name, method.getClassName(), false, parent);
            if (ActiveRecorder.partial && node.isContainer()) {
                test.markPartial();
            }
        } else if (source instanceof ClassSource type) {
            test = new RunningTest(id, type.getClassName() + " (set-up)", type.getClassName(), true, parent);
        } else {
            open.prepared();
            return;
        }
        byId.put(id, test);
        PropertyCatalog.forget();
        open.start(test, test != parent);
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        RunningTest parent = parent(node);
        if (recorder != null && CacheCondition.CACHED.equals(reason)) {
            cached.addAndGet(ActiveRecorder.methods(node.getUniqueId()).size());
        } else if (parent != null && !parent.isSetUp()) {
            parent.markPartial();
        }
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        TestRunRecorder open = recorder;
        RunningTest test = byId.remove(node.getUniqueId());
        if (open != null && test != null) {
            if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
                test.fail();
            }
            open.finish(test, !invocations.remove(node.getUniqueId()));
        }
    }

    private @Nullable RunningTest parent(TestIdentifier node) {
        return node.getParentId().map(byId::get).orElse(null);
    }
}
