package dev.gainsay.benchmarks;

import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Operations per second of the whole JVM's processor time, which other work on the machine hardly changes. */
public final class CpuTime implements InternalProfiler {
    static final String LABEL = "perCpuSecond";

    private long start;

    private static long nanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    @Override
    public String getDescription() {
        return "Operations per CPU second";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        start = nanos();
    }

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return List.of(new ScalarResult(
                LABEL, result.getMetadata().getAllOps() * 1e9 / (nanos() - start), "ops/s", AggregationPolicy.AVG));
    }
}
