package dev.gainsay.diff.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.diff.internal.result.Completeness;
import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Place;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Cuts a run down to the methods of its shard. Every shard selects them all, and so knows what the others do. */
final class Sharding {
    private final Filter filter;
    private final RunSettings settings;
    private final @Nullable Shard shard;

    Sharding(Filter filter, RunSettings settings) {
        this.filter = filter;
        this.settings = settings;
        this.shard = filter.shard();
    }

    boolean owns(MethodName method) {
        return shard == null || shard.owns(method);
    }

    List<Target> own(List<Target> targets) {
        return targets.stream().filter(target -> owns(target.name())).toList();
    }

    /**
     * Leaves out of a report what other shards answer for. The first answers for the changes that no method reaches.
     *
     * @param targets those of all shards
     * @param excused the changes that this shard needs no input for
     */
    Report cut(Report report, List<Codebase> sides, List<Target> targets, BitSet excused) {
        if (shard == null) {
            return report;
        }
        BitSet ours = new BitSet();
        BitSet anyones = new BitSet();
        targets.forEach(target -> anyones.or(target.changes()));
        own(targets).forEach(target -> ours.or(target.changes()));
        ours.andNot(excused);
        Predicate<Place> answersFor = place ->
                (place.change() >= 0 && anyones.get(place.change())) ? ours.get(place.change()) : shard.index() == 1;
        List<Completeness.Gap> gaps = report.completeness().gaps().stream()
                .filter(gap -> !gap.counted() || answersFor.test(gap.place()))
                .toList();
        return new Report(
                report.old(),
                report.next(),
                report.seed(),
                report.methods(),
                report.unreached().stream().filter(answersFor).toList(),
                new Completeness(report.completeness().changes(), gaps),
                report.interrupted(),
                new Report.Share(
                        shard,
                        fingerprint(sides, targets),
                        ours.stream().boxed().toList()));
    }

    /** Of the code and not of its files, since each machine makes a build of its own. */
    private String fingerprint(List<Codebase> sides, List<Target> targets) {
        List<Object> parts = List.of(
                sides.stream().map(Codebase::fingerprint).toList(),
                targets.stream().map(Target::signature).sorted().toList(),
                filter.patterns(),
                settings.shardKey());
        return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
    }
}
