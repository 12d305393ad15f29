package dev.gainsay.diff.internal.mutation;

import dev.gainsay.diff.internal.jvm.ChildJvms;
import dev.gainsay.diff.internal.seed.SeedSource;
import dev.gainsay.diff.internal.suite.TestJvm;
import dev.gainsay.diff.internal.suite.TestSuite;
import dev.gainsay.worker.internal.protocol.RecordingSetup;
import dev.gainsay.worker.internal.protocol.Seed;
import dev.gainsay.worker.internal.protocol.TestCase;
import dev.gainsay.worker.internal.protocol.TestRequest;
import dev.gainsay.worker.internal.record.RecordingWorker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** The calls made by the tests that reached the mutants which they did not kill. Each test is recorded once for all. */
final class SurvivorSeeds {
    private static final long MILLIS_FOR_A_TEST = 25_000;
    private static final int MOST_FOR_A_MUTANT = 600;

    private final Map<TestCase, List<Seed>> byTest = new HashMap<>();

    /** Comes before {@link #of}, for the mutants that one module's tests have left open. */
    void record(
            TestSuite suite,
            List<Mutant> mutants,
            long seed,
            ChildJvms childJvms,
            Path scratch,
            BooleanSupplier interrupted)
            throws IOException {
        List<TestCase> tests =
                mutants.stream().flatMap(mutant -> mutant.visitors.stream()).toList();
        Set<String> methods = mutants.stream()
                .filter(mutant -> !mutant.visitors.isEmpty())
                .map(mutant -> mutant.origin.method())
                .collect(Collectors.toCollection(TreeSet::new));
        TestJvm.Probe probe = new TestJvm.Probe(RecordingWorker.class, new RecordingSetup(methods, methods));
        try (TestJvm jvm = new TestJvm(childJvms, suite, probe, seed, scratch)) {
            for (TestCase test : tests) {
                if (!interrupted.getAsBoolean()
                        && !byTest.containsKey(test)
                        && jvm.run(new TestRequest(test, MILLIS_FOR_A_TEST, false, null))
                                        .fromProbe()
                                instanceof RecordingSetup.Recorded recorded) {
                    byTest.put(test, recorded.seeds());
                }
            }
        }
    }

    SeedSource of(List<TestCase> tests) {
        List<Seed> seeds = tests.stream()
                .flatMap(test -> byTest.getOrDefault(test, List.of()).stream().limit(MOST_FOR_A_MUTANT / tests.size()))
                .toList();
        return new SeedSource() {
            @Override
            public String identity() {
                return tests.toString();
            }

            @Override
            public void supply(SeedSink sink) {
                sink.accept(seeds);
            }
        };
    }
}
