package dev.gainsay.junit.internal.record;

import dev.gainsay.bytecode.internal.record.Ledger;
import dev.gainsay.bytecode.internal.record.Tested;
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

/** Tells the ledger which test each thread is running. All the invocations of one method are one test. */
public final class RecordingListener implements LauncherDiscoveryListener, TestExecutionListener {
    private final Map<String, Tested> byId = new ConcurrentHashMap<>();
    private final Set<String> invocations = ConcurrentHashMap.newKeySet();
    private final AtomicInteger cached = new AtomicInteger();
    private volatile @Nullable Ledger ledger;

    /** Discovery may already run initialisers. */
    @Override
    public void launcherDiscoveryStarted(LauncherDiscoveryRequest request) {
        if (Recording.open(request.getConfigurationParameters()) != null
                && !(request.getSelectorsByType(UniqueIdSelector.class).stream()
                                .noneMatch(selector -> selector.getUniqueId()
                                        .getLastSegment()
                                        .getValue()
                                        .startsWith("#"))
                        && request.getSelectorsByType(IterationSelector.class).isEmpty())) {
            Recording.partial = true;
        }
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        Ledger open = Recording.open(plan.getConfigurationParameters());
        ledger = open;
        if (open != null) {
            Recording.plan = plan;
            Recording.active = open;
            cached.set(0);
            open.expect(plan.getRoots().stream()
                    .flatMap(root -> plan.getDescendants(root).stream())
                    .map(TestIdentifier::getUniqueId)
                    .toList());
            if (open.caches() && !Detection.begin(plan.getConfigurationParameters())) {
                Recording.warn("Nothing is cached: set junit.jupiter.extensions.autodetection.enabled=true.");
            }
        }
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        Ledger open = ledger;
        if (open != null) {
            ledger = null;
            Recording.active = null;
            Detection.end();
            open.flush();
            if (cached.get() > 0) {
                Recording.say(cached + (cached.get() == 1 ? " test was" : " tests were") + " cached, and not run.");
            }
        }
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        Ledger open = ledger;
        if (open == null) {
            return;
        }
        String id = node.getUniqueId();
        Tested parent = parent(node);
        TestSource source = node.getSource().orElse(null);
        Tested test;
        if (parent != null && !parent.isSetUp()) {
            invocations.add(id);
            test = parent;
        } else if (source instanceof MethodSource method) {
            String parameters = Objects.toString(method.getMethodParameterTypes(), "");
            String name = Recording.name(method.getClassName(), method.getMethodName(), parameters);
            test = new Tested(id, name, method.getClassName(), false, parent);
            if (Recording.partial && node.isContainer()) {
                test.markPartial();
            }
        } else if (source instanceof ClassSource type) {
            test = new Tested(id, type.getClassName() + " (set-up)", type.getClassName(), true, parent);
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
        Tested parent = parent(node);
        if (ledger != null && CacheCondition.CACHED.equals(reason)) {
            cached.addAndGet(Recording.methods(node.getUniqueId()).size());
        } else if (parent != null && !parent.isSetUp()) {
            parent.markPartial();
        }
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        Ledger open = ledger;
        Tested test = byId.remove(node.getUniqueId());
        if (open != null && test != null) {
            if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
                test.fail();
            }
            open.finish(test, !invocations.remove(node.getUniqueId()));
        }
    }

    private @Nullable Tested parent(TestIdentifier node) {
        return node.getParentId().map(byId::get).orElse(null);
    }
}
