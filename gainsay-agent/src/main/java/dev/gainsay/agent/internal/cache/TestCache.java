package dev.gainsay.agent.internal.cache;

import dev.gainsay.agent.internal.cover.CoverageProbeInstaller;
import dev.gainsay.agent.internal.cover.Footprint;
import dev.gainsay.agent.internal.cover.Recorder;
import dev.gainsay.agent.internal.cover.RecordingScope;
import dev.gainsay.internal.store.Rows;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** The one gate to a cache hit, and the writing down of what the tests that ran depend on. */
public final class TestCache {
    /** A test that has been let through to run. */
    private record Admitted(String name, String why, String doubt, Set<String> shared, String defaults) {}

    private record Ran(String id, String testClass, RecordingScope scope, boolean passed) {}

    static final String SHARED = "shared ";

    private final CacheStore store;
    private final UnchangedStatics statics;
    private final String stamp;
    private final CurrentFacts state;
    private final TestDependencies.Context context;
    private final Footprint ambient = new Footprint();
    private final Map<String, Admitted> admitted = new ConcurrentHashMap<>();
    private final Queue<Ran> ran = new ConcurrentLinkedQueue<>();

    /** The names of the state that each test which was skipped would have shared. */
    private final Map<String, List<String>> skipped = new ConcurrentHashMap<>();

    /** By the name of the state: what all who have touched it read, and their doubts. */
    private final Map<String, Footprint> sharing = new HashMap<>();

    /**
     * Starts to watch the JDK.
     *
     * @throws IllegalStateException if that cannot be done
     */
    public TestCache(
            CacheStore store,
            ProjectClassPath folders,
            CoverageProbeInstaller installer,
            Map<String, String> parameters) {
        if (System.getProperty("jdk.module.path") != null) {
            throw new IllegalStateException("the tests run on the module path");
        } else if (folders.own().isEmpty()) {
            throw new IllegalStateException("the class path has no folder of classes");
        }
        this.store = store;
        statics = new UnchangedStatics(Boolean.parseBoolean(parameters
                .getOrDefault("junit.jupiter.execution.parallel.enabled", "")
                .strip()));
        stamp = folders.stamp();
        state = new CurrentFacts(folders, statics, parameters);
        context = new TestDependencies.Context(folders, installer, state, new HashMap<>(), statics, new HashMap<>());
        Effects effects = new Effects(folders, state, ambient);
        JdkReports.start(effects);
        LibraryStatics.start(statics);
        Recorder.listen(statics::initialised);
    }

    public void close() {
        JdkReports.stop();
        LibraryStatics.stop();
    }

    /** Learns the tests that are about to run. */
    public void expect(List<String> ids) {
        state.expect(Rows.digest(String.join("\n", ids)));
    }

    /** From now on, nothing that runs in this JVM is cached. */
    public void doubtAll(String why) {
        ambient.doubt(why);
    }

    /**
     * Says whether a test need not run.
     *
     * @param must why it has to run this time whatever is stored, or empty
     * @param doubt why it can never be cached, or empty
     * @param shared the names of state outside the project's classes that it may share
     */
    public boolean isHit(String id, String name, String must, String doubt, Set<String> shared) {
        statics.inspect();
        Optional<CacheStore.Entry> entry = store.find(id);
        String why = !doubt.isEmpty() ? doubt : entry.map(this::change).orElse("nothing was stored for it");
        why = why.isEmpty() ? must : why;
        if (why.isEmpty() && skip(entry.orElseThrow())) {
            return true;
        }
        // If it fails, or the JVM dies, the old pass must not be there to come back.
        store.forget(id);
        skipped.remove(id);
        admitted.put(
                id,
                new Admitted(
                        name,
                        why.isEmpty() ? "the store was read-only" : why,
                        doubt,
                        shared,
                        state.of(CurrentFacts.DEFAULTS)));
        return false;
    }

    /** Says whether all of some tests are hits, so that even their set-up need not run. */
    public boolean areHits(List<String> ids) {
        statics.inspect();
        List<CacheStore.Entry> hits = ids.stream()
                .map(store::find)
                .takeWhile(entry -> entry.isPresent() && change(entry.get()).isEmpty())
                .map(Optional::orElseThrow)
                .toList();
        return hits.size() == ids.size() && hits.stream().allMatch(this::skip);
    }

    private boolean skip(CacheStore.Entry entry) {
        skipped.put(
                entry.id(),
                entry.facts().keySet().stream()
                        .filter(fact -> fact.startsWith(SHARED))
                        .map(fact -> fact.substring(SHARED.length()))
                        .toList());
        return store.use(entry.id());
    }

    /** Makes the test that this thread runs depend on the whole class path. */
    public void widen() {
        Recorder.notes().note(CurrentFacts.CLASS_PATH, state.of(CurrentFacts.CLASS_PATH));
    }

    private String change(CacheStore.Entry entry) {
        if (!entry.doubt().isEmpty()) {
            return "it was not cached the time before";
        }
        try {
            for (Map.Entry<String, String> fact : entry.facts().entrySet()) {
                if (!state.of(fact.getKey()).equals(fact.getValue())) {
                    return CurrentFacts.describe(fact.getKey()) + " changed";
                }
            }
            return "";
        } catch (RuntimeException unreadable) {
            return "a class that it depends on could not be read: " + unreadable;
        }
    }

    /** Learns of a test or set-up that ran. A set-up that failed is a doubt on its scope. */
    public void ran(String id, String testClass, RecordingScope scope, boolean passed) {
        statics.inspect();
        ran.add(new Ran(id, testClass, scope, passed));
    }

    /** Stores all that ran since the last call. */
    public synchronized void save() throws IOException {
        Map<Ran, TestDependencies> all = new LinkedHashMap<>();
        Map<String, String> now = new HashMap<>();
        if (!ran.isEmpty() && !context.folders().stamp().equals(stamp)) {
            doubtAll("classes were compiled while the tests ran");
        }
        for (Ran test = ran.poll(); test != null; test = ran.poll()) {
            TestDependencies needs = needs(test);
            needs.facts.forEach((fact, then) -> {
                if (then.equals(CurrentFacts.UNKNOWN)) {
                    needs.doubt("it used " + CurrentFacts.describe(fact) + ", whose content cannot be compared");
                } else if (isOutside(fact)
                        && !now.computeIfAbsent(fact, state::of).equals(then)) {
                    needs.doubt(CurrentFacts.describe(fact) + " changed while the tests ran");
                }
            });
            all.put(test, needs);
        }
        skipped.forEach((id, names) -> {
            for (TestDependencies needs : names.isEmpty() ? List.<TestDependencies>of() : all.values()) {
                if (!Collections.disjoint(names, needs.shared)) {
                    store.forget(id);
                    needs.doubt("it ran without the tests that it shares state with");
                }
            }
        });
        share(all.values());
        for (Map.Entry<Ran, TestDependencies> each : all.entrySet()) {
            Admitted test = admitted.remove(each.getKey().id);
            TestDependencies needs = each.getValue();
            if (test != null) {
                needs.facts.put(CurrentFacts.DEFAULTS, test.defaults);
                store.save(new CacheStore.Entry(
                        each.getKey().id,
                        test.name,
                        test.why,
                        needs.doubt,
                        needs.doubt.isEmpty() ? needs.facts : Map.of()));
            }
        }
    }

    private static boolean isOutside(String fact) {
        return fact.startsWith("file ") || fact.startsWith("folder ");
    }

    private TestDependencies needs(Ran test) {
        TestDependencies needs = new TestDependencies(context);
        needs.doubt(test.passed ? "" : "it did not pass");
        Admitted known = admitted.get(test.id);
        if (known != null) {
            needs.doubt(known.doubt);
            needs.shared.addAll(known.shared);
        }
        try {
            if (context.folders().prints(test.testClass) == null) {
                needs.doubt("its class is not in a folder of the class path");
            }
            needs.reachTestClass(test.testClass);
            for (RecordingScope scope = test.scope; scope != null; scope = scope.parent()) {
                needs.add(scope, "");
            }
            needs.add(ambient.copy(), "");
            Footprint outside = new Footprint();
            Footprint seen = Recorder.outside().own().copy();
            outside.probes().putAll(seen.probes());
            // Discovery looks every class of tests up, and that is nothing to any one test.
            seen.facts().forEach((fact, then) -> {
                if (!fact.startsWith("class ")) {
                    outside.note(fact, then);
                }
            });
            needs.add(outside, "");
            needs.close();
        } catch (RuntimeException unreadable) {
            needs.doubt("a class that it depends on could not be read: " + unreadable);
        }
        Stream.of(CurrentFacts.JDK, CurrentFacts.LIBRARIES, CurrentFacts.SETTINGS)
                .forEach(fact -> needs.facts.put(fact, state.of(fact)));
        return needs;
    }

    /** Tests that touch the same state stand or fall together: each may have left there whatever it read. */
    private void share(Collection<TestDependencies> all) {
        for (boolean grew = true; grew; ) {
            grew = false;
            for (TestDependencies needs : all) {
                for (String name : needs.shared) {
                    Footprint common = sharing.computeIfAbsent(name, any -> new Footprint());
                    int before = weight(common);
                    needs.facts.forEach((fact, then) -> {
                        if (!fact.startsWith("class ") && !fact.startsWith("method ")) {
                            common.note(fact, then);
                        }
                    });
                    common.doubt(needs.doubt);
                    grew |= weight(common) > before;
                    common.facts().forEach(needs.facts::putIfAbsent);
                    if (!common.doubt().isEmpty()) {
                        needs.doubt("it shares " + name.replace('/', '.') + " with a test that cannot be cached");
                    }
                }
            }
        }
        for (TestDependencies needs : all) {
            needs.shared.forEach(name -> needs.facts.put(SHARED + name, ""));
            if (!needs.shared.isEmpty()) {
                Stream.of(CurrentFacts.CLASS_PATH, CurrentFacts.COMPANY)
                        .forEach(fact -> needs.facts.put(fact, state.of(fact)));
            }
        }
    }

    private static int weight(Footprint trail) {
        return trail.facts().size() + (trail.doubt().isEmpty() ? 0 : 1);
    }
}
