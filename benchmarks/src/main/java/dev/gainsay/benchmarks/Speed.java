package dev.gainsay.benchmarks;

import dev.gainsay.Gainsay;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.quicktheories.QuickTheory;

/** Passing tries per CPU second, in whole runs of a property. */
@State(Scope.Thread)
@Fork(1)
@OperationsPerInvocation(Speed.TRIES)
public class Speed {
    static final int TRIES = 100_000;

    @Param("two ints")
    public String name = "";

    private Shapes.Shape shape = Shapes.named("two ints");
    private long seed;

    @Setup
    public void choose() {
        shape = Shapes.named(name);
    }

    @Benchmark
    public void gainsay(Blackhole sink) {
        Gainsay.forAll(shape.gainsay(), sink::consume).tries(TRIES).seed(seed++).check();
    }

    @Benchmark
    public void quickTheories(Blackhole sink) {
        QuickTheory.qt()
                .withExamples(TRIES)
                .withFixedSeed(++seed)
                .forAll(shape.peer())
                .checkAssert(sink::consume);
    }

    @Benchmark
    public void bare(Blackhole sink) {
        SplittableRandom random = new SplittableRandom(seed++);
        for (int i = 0; i < TRIES; i++) {
            sink.consume(shape.bare().apply(random));
        }
    }

    static Table table() throws RunnerException {
        Table table = new Table(
                "Input", "Gainsay", "QuickTheories 0.26", "Bare loop", "Times QuickTheories", "Share of the bare loop");
        for (String shape : Shapes.NAMES) {
            Map<String, Double> rates = new HashMap<>();
            for (RunResult run : new Runner(new OptionsBuilder()
                            .include(Speed.class.getName())
                            .param("name", shape)
                            .warmupIterations(5)
                            .warmupTime(TimeValue.seconds(3))
                            .measurementIterations(5)
                            .measurementTime(TimeValue.seconds(2))
                            .addProfiler(CpuTime.class)
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .run()) {
                rates.put(
                        run.getPrimaryResult().getLabel(),
                        Objects.requireNonNull(run.getSecondaryResults().get(CpuTime.LABEL))
                                        .getStatistics()
                                        .getPercentile(50)
                                / 1e6);
            }
            double ours = Objects.requireNonNull(rates.get("gainsay"));
            double peer = Objects.requireNonNull(rates.get("quickTheories"));
            double bare = Objects.requireNonNull(rates.get("bare"));
            table.row(
                    "%s | %.2fM | %.2fM | %.1fM | %.1f | %.0f%%",
                    shape, ours, peer, bare, ours / peer, 100 * ours / bare);
        }
        return table;
    }
}
