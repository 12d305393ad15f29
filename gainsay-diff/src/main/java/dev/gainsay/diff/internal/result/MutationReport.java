package dev.gainsay.diff.internal.result;

import dev.gainsay.internal.BadInput;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code mutate}.
 *
 * @param base the revision since which lines must have changed, or empty
 * @param leftOut by name, the tests that were not used, and why
 * @param fingerprint equal for the shards of one run
 */
public record MutationReport(
        String base,
        long seed,
        List<MutantResult> mutants,
        SortedMap<String, String> leftOut,
        boolean interrupted,
        @Nullable Shard shard,
        String fingerprint) {
    public List<MutantResult> with(MutantVerdict verdict) {
        return mutants.stream().filter(mutant -> mutant.verdict() == verdict).toList();
    }

    /** Joins all the shards of a run, which are given by the names of their files. */
    public static MutationReport merge(Map<String, MutationReport> shards) {
        Map<Integer, String> names = new TreeMap<>();
        MutationReport first = shards.values().iterator().next();
        shards.forEach((name, report) -> {
            if (report.shard == null) {
                throw new BadInput(name + " is not the report of a shard: run mutate with --shard.");
            } else if (report.interrupted) {
                throw new BadInput(name + " is of a shard that was interrupted: run it again.");
            } else if (!report.fingerprint.equals(first.fingerprint)) {
                throw new BadInput(name + " is of another run: give every shard the same code and options.");
            } else if (names.put(report.shard.index(), name) != null) {
                throw new BadInput("Shard " + report.shard + " is given twice: leave out " + name + ".");
            }
        });
        int count = Objects.requireNonNull(first.shard).count();
        List<Integer> missing = IntStream.rangeClosed(1, count)
                .filter(index -> !names.containsKey(index))
                .boxed()
                .toList();
        if (!missing.isEmpty()) {
            throw new BadInput("Of " + count + " shards, " + missing + " are missing: give the report of each.");
        }
        SortedMap<String, String> leftOut = new TreeMap<>();
        shards.values().forEach(report -> leftOut.putAll(report.leftOut));
        return new MutationReport(
                first.base,
                first.seed,
                shards.values().stream()
                        .flatMap(report -> report.mutants.stream())
                        .sorted(MutantResult.BY_PLACE)
                        .toList(),
                leftOut,
                false,
                null,
                first.fingerprint);
    }
}
