package dev.gainsay.agent.internal.record;

import dev.gainsay.agent.internal.cache.CacheStore;
import dev.gainsay.agent.internal.cache.ProjectClassPath;
import dev.gainsay.agent.internal.cache.TestCache;
import dev.gainsay.agent.internal.cover.CoverageProbeInstaller;
import dev.gainsay.agent.internal.cover.CoverageStore;
import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.ProbedClass;
import dev.gainsay.agent.internal.cover.Recorder;
import dev.gainsay.agent.internal.cover.RecordingScope;
import dev.gainsay.agent.internal.cover.TestRecord;
import dev.gainsay.agent.internal.rewrite.Agent;
import dev.gainsay.internal.search.SearchObserver;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.tape.Choices;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The recording of the tests of one class loader. Nothing that goes wrong in it fails a test, or skips one. */
public final class TestRunRecorder {
    /**
     * What is to be recorded.
     *
     * @param limit the most bytes that the records may take
     * @param parameters the settings of the run, on which every test depends
     */
    public record Wishes(
            DataFolder data,
            boolean coverage,
            boolean cache,
            boolean observations,
            long limit,
            Map<String, String> parameters) {}

    private static final Duration BETWEEN_TRIMS = Duration.ofSeconds(30);

    private final Wishes wishes;
    private final ClassLoader loader;
    private final Consumer<String> warn;
    private final ProjectClassPath folders;
    private final CoverageStore coverage;
    private final @Nullable CoverageProbeInstaller installer;
    private final Map<RecordingScope, RunningTest> running = new ConcurrentHashMap<>();
    private final Set<Integer> savedInitialisers = new HashSet<>();
    private volatile @Nullable TestCache cache;
    private volatile boolean troubled;
    private long nextTrim = System.nanoTime();

    /** Gainsay's own classes get no probes, even from a folder; {@code runner} is one of those of the module above. */
    public TestRunRecorder(Wishes wishes, ClassLoader loader, Class<?> runner, Consumer<String> warn) {
        this.wishes = wishes;
        this.loader = loader;
        this.warn = warn;
        Set<Path> tools = new HashSet<>();
        for (Class<?> type : List.of(runner, TestRunRecorder.class, SearchObserver.class)) {
            tools.add(CoverageProbeInstaller.folder(type.getProtectionDomain()));
        }
        folders = new ProjectClassPath(loader, tools);
        coverage = new CoverageStore(wishes.data, warn);
        installer = wishes.coverage || wishes.cache ? new CoverageProbeInstaller(loader, tools, this::refused) : null;
        Recorder.reset();
        if (installer != null) {
            Agent.instrumentation();
            boolean muted = Recorder.mute(true);
            try {
                cache = wishes.cache
                        ? new TestCache(new CacheStore(wishes.data, warn), folders, installer, wishes.parameters)
                        : null;
            } catch (IllegalStateException | UncheckedIOException e) {
                warn.accept("Nothing is cached, because " + e.getMessage() + ".");
            } finally {
                Recorder.mute(muted);
            }
            installer.install();
        }
        SearchObserver.PRESENT.set(settings -> {
            RecordingScope scope = Recorder.current();
            RunningTest test = scope == null ? null : running.get(scope);
            TestCache open = cache;
            if (open != null && settings.mustProve) {
                // A proof rests on code that no try need reach.
                open.widen();
            }
            return test == null || !(wishes.coverage || wishes.observations) || SearchCoverage.isInTry()
                    ? null
                    : new SearchCoverage(test, settings, wishes.coverage, wishes.observations);
        });
    }

    private void refused(String name, String why) {
        warn.accept("What " + name + " does is not recorded: " + why + ".");
        TestCache open = cache;
        if (open != null) {
            open.doubtAll(name + " could not be watched");
        }
    }

    public boolean isFor(Wishes others, ClassLoader otherLoader) {
        return loader == otherLoader && wishes.equals(others);
    }

    public boolean caches() {
        return cache != null;
    }

    public void close() {
        SearchObserver.PRESENT.set(null);
        Optional.ofNullable(installer).ifPresent(CoverageProbeInstaller::uninstall);
        Optional.ofNullable(cache).ifPresent(TestCache::close);
    }

    /** Learns the tests that are about to run. */
    public void expect(List<String> ids) {
        Optional.ofNullable(cache).ifPresent(open -> open.expect(ids));
    }

    /** As {@link TestCache#isHit}. */
    public boolean isCached(String id, String name, String doubt, Set<String> shared) {
        TestCache open = cache;
        boolean muted = Recorder.mute(true);
        try {
            String must = wishes.coverage && !coverage.holds(id) ? "its coverage was out of date" : "";
            return open != null && open.isHit(id, name, must, doubt, shared);
        } finally {
            Recorder.mute(muted);
        }
    }

    /** As {@link TestCache#areHits}. */
    public boolean areCached(List<String> ids) {
        TestCache open = cache;
        boolean muted = Recorder.mute(true);
        try {
            return open != null && (!wishes.coverage || ids.stream().allMatch(coverage::holds)) && open.areHits(ids);
        } finally {
            Recorder.mute(muted);
        }
    }

    /** Learns that an engine has started: what was done until now was done for all its tests. */
    public void prepared() {
        Recorder.sweep();
    }

    /** Called on the thread that runs the test itself, or else one of its invocations. */
    public void start(RunningTest test, boolean itself) {
        running.put(test.scope, test);
        Recorder.start(test.scope, itself);
    }

    public void finish(RunningTest test, boolean itself) {
        Recorder.finish(test.scope, itself);
        if (!itself) {
            return;
        }
        running.remove(test.scope);
        if (test.setUp && !test.passed) {
            test.scope.possible().doubt("the set-up or tear-down of its class did not pass");
        } else if (!test.whole) {
            test.scope.possible().doubt("not all of its invocations were run");
        }
        store(() -> {
            Optional.ofNullable(cache).ifPresent(open -> open.ran(test.id, test.testClass, test.scope, test.passed));
            if (!test.observations.isEmpty()) {
                coverage.observe(test.id, test.observations);
            }
            if (wishes.coverage) {
                save(test, test.scope);
            }
        });
    }

    /** Stores what is left, when no test is running. */
    public synchronized void flush() {
        Recorder.sweep();
        store(() -> {
            for (Map.Entry<Integer, RecordingScope> each :
                    Recorder.initialisers().entrySet()) {
                if (wishes.coverage && savedInitialisers.add(each.getKey())) {
                    ProbedClass type = ProbedClass.of(each.getKey());
                    String name = type.layout().name().replace('/', '.') + " (static initialiser)";
                    save(new RunningTest(type.file().toString(), name, "", true, null), each.getValue());
                }
            }
            if (wishes.coverage && !Recorder.outside().own().copy().probes().isEmpty()) {
                save(new RunningTest("", "(between tests)", "", true, null), Recorder.outside());
            }
        });
        store(() -> {
            TestCache open = cache;
            if (open != null) {
                open.save();
            }
            trim();
        });
    }

    /** A forked JVM gets its classes one by one, and to list the whole store after each would be slow. */
    private void trim() {
        if (System.nanoTime() - nextTrim >= 0) {
            nextTrim = System.nanoTime() + BETWEEN_TRIMS.toNanos();
            List<Path> dropped = wishes.data.trim(
                    List.of(CacheStore.FOLDER, CoverageStore.FOLDER, CoverageStore.OBSERVED), wishes.limit);
            if (dropped.stream()
                    .anyMatch(file -> file.startsWith(wishes.data.root().resolve(CoverageStore.FOLDER)))) {
                warn.accept("The oldest coverage was dropped: raise gainsay.store.limit.");
            }
        }
    }

    private void save(RunningTest test, RecordingScope scope) throws IOException {
        List<TestRecord.Reach> reaches = new ArrayList<>();
        scope.own()
                .copy()
                .probes()
                .forEach((id, hit) -> reaches.add(reach(id, Grade.INCOMPLETE, hit, "", Choices.NONE)));
        test.reaches.stream()
                .filter(reach -> test.passed || reach.grade() == Grade.INCOMPLETE)
                .forEach(reaches::add);
        ProbedClass home = installer == null ? null : installer.probed(test.testClass);
        if (home != null) {
            // So that the record goes when the test does, even if it is inherited.
            reaches.add(reach(home.id(), Grade.INCOMPLETE, new BitSet(), "", Choices.NONE));
        }
        coverage.save(new TestRecord(
                test.id,
                test.name,
                home == null ? "" : home.file().toString(),
                test.setUp,
                test.passed,
                folders.own().stream().map(Path::toString).toList(),
                reaches,
                List.copyOf(test.labels),
                test.work()));
    }

    static TestRecord.Reach reach(int id, Grade grade, BitSet probes, String input, Choices choices) {
        ProbedClass type = ProbedClass.of(id);
        return new TestRecord.Reach(type.file().toString(), type.digest(), grade, probes, input, choices.size());
    }

    @FunctionalInterface
    private interface Writing {
        void run() throws IOException;
    }

    private void store(Writing writing) {
        boolean muted = Recorder.mute(true);
        // An interrupt that a test left behind would close the file.
        boolean interrupted = Thread.interrupted();
        try {
            writing.run();
        } catch (IOException | UncheckedIOException e) {
            if (!troubled) {
                troubled = true;
                warn.accept(
                        "Cannot write to " + wishes.data.root() + ": " + e + ". Set gainsay.store to another folder.");
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            Recorder.mute(muted);
        }
    }
}
