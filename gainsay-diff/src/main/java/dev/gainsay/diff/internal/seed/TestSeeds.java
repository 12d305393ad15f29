package dev.gainsay.diff.internal.seed;

import dev.gainsay.diff.internal.seed.TestRanking.RankedTest;
import dev.gainsay.diff.internal.store.SeedStore;
import dev.gainsay.diff.internal.store.StorageOptions;
import dev.gainsay.diff.internal.suite.TestJvm;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.DataFolder;
import dev.gainsay.internal.store.Rows;
import dev.gainsay.internal.store.Store;
import dev.gainsay.worker.internal.protocol.RecordingSetup;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestOutcome;
import dev.gainsay.worker.internal.protocol.TestOutcome.TestEnding;
import dev.gainsay.worker.internal.protocol.TestRequest;
import dev.gainsay.worker.internal.record.RecordingWorker;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gets seeds by running a project's tests, the likeliest first, unless an earlier run has stored those of a class. */
public final class TestSeeds implements SeedSource {
    /** Of the processor's time. It lets a framework start, which the classes that follow do not pay for again. */
    private static final long MOST_MILLIS_FOR_A_CLASS = 25_000;

    /** Properties among the tests try the same inputs each time, so that their seeds can be stored. */
    private static final long SEED_OF_PROPERTIES = 1;

    private final List<SideTests> modules;
    private final @Nullable Store<List<Seed>> store;
    private final boolean recalls;
    private final Consumer<String> say;

    /** Without {@code keeping}, nothing is stored. */
    public TestSeeds(List<SideTests> modules, @Nullable StorageOptions keeping, Consumer<String> say) {
        this.modules = modules;
        this.store = keeping == null ? null : new Store<>(keeping.data(), SeedStore.LAYOUT, say);
        this.recalls = keeping != null && keeping.recalls();
        this.say = say;
    }

    @Override
    public String identity() {
        List<String> digests = new ArrayList<>();
        for (Path entry :
                modules.stream().flatMap(module -> module.classes().stream()).toList()) {
            try (var files = Files.walk(entry)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    digests.add(Rows.digest(file));
                }
            } catch (IOException e) {
                throw BadInput.ofFile(e);
            }
        }
        return Rows.digest(digests.toString());
    }

    @Override
    public void supply(SeedSink sink) throws IOException {
        String goals = Rows.digest(sink.setup().toString());
        List<List<RankedTest>> unrecorded = new ArrayList<>();
        for (List<RankedTest> module : new TestRanking(sink.setup()).order(modules)) {
            unrecorded.add(module.stream()
                    .filter(each -> !recall(keyOf(each, goals), sink))
                    .toList());
        }
        for (List<RankedTest> module : unrecorded) {
            if (module.stream().anyMatch(ranked -> isWanted(ranked, sink))) {
                record(module, goals, sink);
            }
        }
    }

    private static String keyOf(RankedTest ranked, String goals) {
        return ranked.test().name() + " " + ranked.test().digest() + " " + goals;
    }

    private boolean recall(String key, SeedSink sink) {
        if (store == null || !recalls) {
            return false;
        }
        Optional<List<Seed>> stored = store.find(key);
        stored.ifPresent(seeds -> {
            DataFolder.use(store.file(key));
            sink.accept(seeds);
        });
        return stored.isPresent();
    }

    private static boolean isWanted(RankedTest ranked, SeedSink sink) {
        if (ranked.score() == 0) {
            return !sink.isReached() && sink.millisLeft() > 0;
        }
        return (ranked.isEdited() ? sink.millisLeftIfEdited() : sink.millisLeft()) > 0;
    }

    private void record(List<RankedTest> module, String goals, SeedSink sink) throws IOException {
        TestClass first = module.get(0).test();
        try {
            Optional<TestSuite> suite = first.home().suite().get();
            if (suite.isEmpty()) {
                return;
            }
            var probe = new TestJvm.Probe(RecordingWorker.class, sink.setup());
            try (TestJvm jvm = new TestJvm(sink.childJvms(), suite.get(), probe, SEED_OF_PROPERTIES, sink.scratch())) {
                for (RankedTest ranked : module) {
                    if (isWanted(ranked, sink)) {
                        record(ranked.test(), keyOf(ranked, goals), jvm, sink);
                    }
                }
            }
        } catch (InterruptedIOException runIsOver) {
            throw runIsOver;
        } catch (IOException | BadInput unfit) {
            if (sink.millisLeft() > 0) {
                say.accept("Nothing is learnt from " + first.binaryName() + " and the tests beside it: "
                        + unfit.getMessage());
            }
        }
    }

    /** What a class gave before it was stopped is used, but not stored: with more time it may give more. */
    private void record(TestClass test, String key, TestJvm jvm, SeedSink sink) throws IOException {
        TestOutcome listed = jvm.list(test.binaryName(), limit(sink));
        List<Seed> all = new ArrayList<>(seedsOf(listed));
        sink.accept(List.copyOf(all));
        boolean isWhole = listed.passed();
        for (String id :
                listed.parts().stream().map(TestSeeds::idOfClass).distinct().toList()) {
            TestCase whole = new TestCase(id, test.binaryName(), "", test.binaryName());
            TestOutcome outcome = jvm.run(new TestRequest(whole, limit(sink), false, null));
            isWhole &= outcome.status() != TestEnding.TIMED_OUT && outcome.status() != TestEnding.CRASHED;
            sink.accept(seedsOf(outcome));
            all.addAll(seedsOf(outcome));
            if (outcome.status() == TestEnding.CRASHED && listed.parts().size() > 1) {
                recordSingly(listed.parts(), jvm, sink);
            }
        }
        if (store != null && isWhole) {
            try {
                store.save(key, all);
            } catch (IOException readOnly) {
                // The run says so when it cannot keep its verdicts either.
            }
        }
    }

    /** A test that ends its JVM takes with it what the others of its class had given. */
    private static void recordSingly(List<TestCase> tests, TestJvm jvm, SeedSink sink) throws IOException {
        for (TestCase test : tests) {
            if (sink.millisLeft() > 0) {
                sink.accept(seedsOf(jvm.run(new TestRequest(test, limit(sink), false, null))));
            }
        }
    }

    private static long limit(SeedSink sink) {
        return Math.max(1, Math.min(MOST_MILLIS_FOR_A_CLASS, sink.millisLeftIfEdited()));
    }

    /** An id starts with the engine and the class: {@code [engine:junit-jupiter]/[class:shop.TillTest]/…}. */
    private static String idOfClass(TestCase test) {
        return test.id().replaceFirst("^(\\[[^\\]]*]/\\[[^\\]]*]).*", "$1");
    }

    private static List<Seed> seedsOf(TestOutcome outcome) {
        return outcome.fromProbe() instanceof RecordingSetup.Recorded recorded ? recorded.seeds() : List.of();
    }
}
